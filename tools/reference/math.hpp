// libm in double, with shortcuts for tiny and huge arguments. Nine f32 inputs in ten are one or the
// other, and libm is slowest where it underflows. No shortcut changes a result by more than a
// rounding of a double, or by more than 2^-900.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ogee::reference::math {

// Below this, the cube of the argument is lost beside 1.
inline bool is_tiny(double t) { return std::abs(t) < 0x1p-18; }

inline double exp(double t) {
  if (is_tiny(t)) {
    return 1 + (t * (1 + (t / 2)));
  }
  if (t < -700) {
    return 0;
  }
  return t > 710 ? HUGE_VAL : std::exp(t);
}

inline double expm1(double t) {
  if (is_tiny(t)) {
    return t * (1 + (t * (0.5 + (t * (1.0 / 6)))));
  }
  return std::abs(t) > 40 ? exp(t) - 1 : std::expm1(t);
}

inline double tanh(double t) {
  if (is_tiny(t)) {
    return t * (1 - (t * t * (1.0 / 3)));
  }
  return std::abs(t) > 20 ? std::copysign(1.0, t) : std::tanh(t);
}

inline double erf(double t) {
  if (is_tiny(t)) {
    return 2 * std::numbers::inv_sqrtpi * t * (1 - (t * t * (1.0 / 3)));
  }
  return std::abs(t) > 6 ? std::copysign(1.0, t) : std::erf(t);
}

inline double erfc(double t) { return is_tiny(t) || t < -6 || t > 26 ? 1 - erf(t) : std::erfc(t); }

inline double normal_cdf(double t) { return erfc(t * (-std::numbers::sqrt2 / 2)) / 2; }

inline double sigmoid(double t) { return 1 / (1 + exp(-t)); }

// log(1 + e^t)
inline double softplus(double t) {
  if (is_tiny(t)) {
    return std::numbers::ln2 + (t * (0.5 + (t / 8)));
  }
  const double u = exp(-std::abs(t));
  return std::max(t, 0.0) + (u < 0x1p-60 ? u : std::log1p(u));
}

// x times a factor that is 0 or decays faster than 1/x, so that the limit at an infinite x is 0.
inline double damped(double x, double factor) { return (factor == 0 ? std::copysign(1.0, x) : x) * factor; }

}  // namespace ogee::reference::math
