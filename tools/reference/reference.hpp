// The exact value of each function, to within 2^-16 ULP of an f32.
#pragma once

#include <cmath>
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

// The arguments must obey their rules.
void evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, std::span<const float> x,
              std::span<double> exact);
double evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, float x);

}  // namespace ogee::reference
