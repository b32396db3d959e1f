#include "tools/report/curve.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "tools/reference/reference.hpp"

namespace ogee::report {
namespace {

constexpr int steps = 160;
// Enough for the differences between the forms of GELU.
constexpr int stored_digits = 7;

double at(const catalogue::Function& function, double x, std::optional<float> dy = std::nullopt) {
  return rounded(reference::evaluate(function, function.usual(), static_cast<float>(x), dy), stored_digits);
}

}  // namespace

Domain domain_of(const catalogue::Function& function) {
  const auto first_defined = [&](std::initializer_list<float> ends) {
    return *std::ranges::find_if(ends.begin(), ends.end() - 1, [&](float x) { return !std::isnan(at(function, x)); });
  };
  return {first_defined({-INFINITY, -1, 0}), first_defined({INFINITY, 1})};
}

Curve curve_of(const catalogue::Function& function) {
  const auto [low, high] = domain_of(function);
  const float reach = function.name == "relu6" ? 8 : 4;
  Curve curve{.from = std::max(low, -reach),
              .to = std::min(high, reach),
              .value = {},
              .slope = {},
              .limits = {{at(function, low)}, {at(function, high)}}};
  for (int i = 0; i <= steps; ++i) {
    const double x = std::lerp(curve.from, curve.to, double(i) / steps);
    curve.value.push_back({at(function, x)});
    curve.slope.push_back({at(function, x, 1)});
  }
  return curve;
}

double rounded(double value, int digits) { return std::strtod(fmt::format("{:.{}g}", value, digits).c_str(), nullptr); }

}  // namespace ogee::report
