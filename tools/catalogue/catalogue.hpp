// functions.def as data, for programs that choose functions, tiers and back ends at run time.
// It needs nothing but the library. Bad names and values throw std::invalid_argument.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogee/ogee.h"
#include "tools/catalogue/types.hpp"

namespace ogee::catalogue {

enum class Rule : std::uint8_t { number, finite, nonzero, positive, not_below };

struct Parameter {
  std::string_view name;
  Rule rule;
  double usual;
};

// The values of a function's parameters, in order. The rest are ignored.
using Arguments = std::array<float, 3>;

// Forward, or backward with a dy that follows from x, so that x alone reproduces a result.
struct Pass {
  bool backward = false;
  // Without one, dy is a hash of x: any sign and mantissa, mostly near 1, and one time in four of any size.
  std::optional<double> dy = std::nullopt;

  // The dy of each x; none going forward.
  [[nodiscard]] Array dy_for(View x) const;
  [[nodiscard]] std::vector<float> dy_at(std::span<const float> x) const;
};

struct Function {
  std::string_view name;
  std::string_view formula;
  std::vector<Parameter> parameters;

  [[nodiscard]] Arguments usual() const;
};

std::span<const Function> functions();
const Function& find_function(std::string_view name);

// The tiers that every function has, and those with the one that row functions lack.
inline constexpr std::array tiers{OGEE_STANDARD, OGEE_FAST};
inline constexpr std::array all_tiers{OGEE_STANDARD, OGEE_FAST, OGEE_STRICT};
std::string_view tier_name(ogee_accuracy tier);
ogee_accuracy find_tier(std::string_view name);

ogee_type find_type(std::string_view name);

// The back ends that run here, best first.
std::vector<std::string> backends();
// Makes one the active back end of the whole process.
void use_backend(const std::string& name);

}  // namespace ogee::catalogue
