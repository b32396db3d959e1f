// The exact value of each function and derivative, to within 2^-16 ULP of an f32.
#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "tools/catalogue/catalogue.hpp"

namespace ogee::reference {

// What a function promises in every tier, besides the tier's bound.
struct Promises {
  double lowest = -HUGE_VAL;
  double highest = HUGE_VAL;
  bool odd = false;  // keeps the sign of zero
  bool correctly_rounded = false;
  bool relative_when_fast = false;  // for normal results
};

Promises promises(const catalogue::Function& function);

// Empty by default.
struct Interval {
  double centre = 0;
  double radius = -1;
};

// Where the derivative crosses zero by cancellation, so that its bound is absolute.
Interval near_root(const catalogue::Function& function, const catalogue::Arguments& arguments);

// f(x), or dy f'(x) if there is a dy. The arguments must obey their rules.
void evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, std::span<const float> x,
              std::span<double> exact, std::span<const float> dy = {});
double evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, float x,
                std::optional<float> dy = std::nullopt);

}  // namespace ogee::reference
