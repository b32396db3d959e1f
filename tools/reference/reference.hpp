// The exact value of each function and derivative. The parameters must obey their rules.
#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "tools/catalogue/task.hpp"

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
  long double centre = 0;
  long double radius = -1;
};

// Where the derivative crosses zero by cancellation, so that its bound is absolute.
Interval near_root(const catalogue::Task& task);

// Every function is monotonic on each side of at most one turn: an extreme, a pole or a jump.
struct Course {
  int before = 1;  // 1 if it never falls, -1 if it never rises
  int after = 1;
  long double turn = NAN;  // if there is none

  // Of the function times a factor.
  [[nodiscard]] constexpr Course times(long double factor) const {
    return factor < 0 ? Course{-before, -after, turn} : *this;
  }
};
inline constexpr Course rising;
constexpr Course valley(long double bottom) { return {-1, 1, bottom}; }

Course course(const catalogue::Task& task);

// f(x), or dy f'(x) going backward. In double, for all types but f64, it is within 2^-16 ULP of an f32. In
// long double it is only an estimate for f64: far in a tail it may be off by 2 ULP, and by more near a pole.
void evaluate(const catalogue::Task& task, catalogue::View x, catalogue::View dy, std::span<double> exact);
void evaluate(const catalogue::Task& task, catalogue::View x, catalogue::View dy, std::span<long double> exact);

// The same for f32, going backward if there is a dy.
inline void evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments,
                     std::span<const float> x, std::span<double> exact, std::span<const float> dy = {}) {
  evaluate({function, arguments, {.backward = !dy.empty()}}, x, dy, exact);
}
double evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, float x,
                std::optional<float> dy = std::nullopt);

}  // namespace ogee::reference
