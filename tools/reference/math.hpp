// libm in double, with shortcuts for tiny and huge arguments. Nine f32 inputs in ten are one or the
// other, and libm is slowest where it underflows. No shortcut changes a result by more than a
// rounding of a double, or by more than 2^-699.
//
// For finite arguments, nothing here underflows to 0 or overflows, so that an infinite or zero dy gives
// the product that the exact derivative would.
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
  if (t < -485) {
    return t == -HUGE_VAL ? 0 : 0x1p-700;
  }
  if (t > 485) {
    return t == HUGE_VAL ? t : 0x1p700;
  }
  return std::exp(t);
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

inline double normal_density(double t) { return exp(-t * t / 2) * (std::numbers::inv_sqrtpi / std::numbers::sqrt2); }

inline double sigmoid_slope(double t) {
  const double e = exp(-std::abs(t));
  return e / ((1 + e) * (1 + e));
}

// The series near 0, else Halley's method on erfc, which keeps its precision near 1. NaN outside [-1, 1].
inline double erfinv(double p) {
  const double size = std::abs(p);
  if (size >= 1) {
    return size == 1 ? p * HUGE_VAL : NAN;
  }
  const double u = size * (0.5 / std::numbers::inv_sqrtpi);
  const double v = u * u;
  double y = u * (1 + (v * ((1.0 / 3) + (v * ((7.0 / 30) + (v * ((127.0 / 630) + (v * (4369.0 / 22680)))))))));
  if (size > 0.9) {
    y = std::sqrt(-std::log(1 - size) - 1);
  }
  for (double step = size < 0x1p-5 ? 0 : 1; std::abs(step) > 1e-6; y += step) {
    const double newton = (std::erfc(y) - (1 - size)) * std::exp(y * y) * (0.5 / std::numbers::inv_sqrtpi);
    step = newton / (1 - (y * newton));
  }
  return std::copysign(y, p);
}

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

// The derivative of t s(t).
inline double silu_slope(double t) {
  const double e = exp(-std::abs(t));
  return ((t < 0 ? e : 1) * (1 + e) + damped(t, e)) / ((1 + e) * (1 + e));
}

// The argument of tanh in GELU's approximation, and its derivative.
constexpr double gelu_scale = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
inline double gelu_cubic(double t) { return gelu_scale * (t + (0.044715 * t * t * t)); }
inline double gelu_cubic_slope(double t) { return gelu_scale * (1 + (3 * 0.044715 * t * t)); }

// p log(|x| / scale), with all its digits near |x| = scale.
inline double log_power(double x, double scale, double p) {
  const double t = std::abs(x);
  return p * (t < scale / 2 ? std::log(t / scale) : std::log1p((t - scale) / scale));
}

// x / (|x|^p + scale^p)^(1/p)
inline double algebraic(double x, double scale, double p) {
  if (p == 2) {
    return std::isinf(x) ? std::copysign(1.0, x) : x / std::sqrt((x * x) + (scale * scale));
  }
  return std::copysign(exp(-softplus(-log_power(x, scale, p)) / p), x);
}

inline double algebraic_slope(double x, double scale, double p) {
  if (p == 2) {
    const double square = (x * x) + (scale * scale);
    return scale * scale / (square * std::sqrt(square));
  }
  return exp(-softplus(log_power(x, scale, p)) * (1 + (1 / p))) / scale;
}

// Where entry.slope turns from negative to positive, between lo and hi.
inline double root_of_slope(const auto& entry, double lo, double hi) {
  for (int i = 0; i < 400; ++i) {
    const double middle = (lo + hi) / 2;
    (entry.slope(middle) < 0 ? lo : hi) = middle;
  }
  return lo;
}

}  // namespace ogee::reference::math
