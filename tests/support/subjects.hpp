// What the tests range over. All of it comes from functions.def, so a new row is tested by itself.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tools/accuracy/judge.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::test {

// One function at given arguments, in one tier and pass, on the active back end.
struct Subject {
  const catalogue::Function* function;
  catalogue::Arguments arguments;
  ogee_accuracy tier;
  catalogue::Pass pass{};

  void run(const float* x, float* y, std::size_t n) const { function->run(x, y, n, arguments, tier, pass); }
  [[nodiscard]] std::vector<float> run(std::span<const float> x) const;
  [[nodiscard]] proof::Bound bound() const { return proof::bound_of(*function, tier, arguments, pass); }
  // The C entry point. Going forward, dy is ignored.
  ogee_status call(const float* x, const float* dy, float* y, std::size_t n) const {
    return pass.backward ? function->call_backward(x, dy, y, n, arguments, tier)
                         : function->call(x, y, n, arguments, tier);
  }
};

// Forward, and backward with varied dy.
inline constexpr std::array<catalogue::Pass, 2> passes{{{}, {.backward = true}}};

// Each makes every back end active in turn, and names the case in the report of a failure.
void for_each_backend_and_tier(const std::function<void(ogee_accuracy)>& test);
void for_each_subject(const catalogue::Function& function, const catalogue::Arguments& arguments,
                      const std::function<void(const Subject&)>& test);
void for_each_subject(const catalogue::Function& function, const catalogue::Arguments& arguments,
                      const catalogue::Pass& pass, const std::function<void(const Subject&)>& test);
// Every function, at its usual arguments, in both passes.
void for_each_subject(const std::function<void(const Subject&)>& test);

// The usual arguments with one changed at a time to ordinary, extreme and special values, and as
// many again with all changed.
std::vector<catalogue::Arguments> other_arguments(const catalogue::Function& function);
// The single changes that break a rule.
std::vector<catalogue::Arguments> bad_arguments(const catalogue::Function& function);

std::string describe(const catalogue::Function& function, const catalogue::Arguments& arguments);
std::string describe(const proof::Error& error);

}  // namespace ogee::test
