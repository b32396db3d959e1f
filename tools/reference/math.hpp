// libm or MPFR, over a real type R. In double, which serves f32 and the 16-bit types, there are shortcuts
// for tiny and huge arguments: nine f32 inputs in ten are one or the other, and libm is slowest where it
// underflows. No shortcut changes a result by more than a rounding of R, or by more than 2^(-699 range).
//
// For finite arguments, nothing here underflows to 0 or overflows, so that an infinite or zero dy gives
// the product that the exact derivative would.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <type_traits>

namespace ogee::reference {

// Unqualified, these names also find Real's.
using std::abs, std::copysign, std::isinf, std::isnan, std::log, std::log1p, std::sqrt;

namespace math {

template <class R>
constexpr bool is_double = std::is_same_v<R, double>;

// The wider types serve f64, whose exponents reach 8 times as far as those of f32, with room for two factors.
template <class R>
constexpr int range = is_double<R> ? 1 : 10;

template <class R>
R inv_sqrtpi() {
  if constexpr (std::is_floating_point_v<R>) {
    return std::numbers::inv_sqrtpi_v<R>;
  } else {
    return 1 / sqrt(R::pi());
  }
}

// Below this, a number's cube is lost beside 1, with a few bits to spare.
template <class R>
R cube_lost_below() {
  return static_cast<R>(std::ldexp(0.125L, -std::numeric_limits<R>::digits / 3));
}

template <class R>
bool is_tiny(const R& t) {
  return is_double<R> && abs(t) < 0x1p-18;
}

template <class R>
R plain_exp(const R& t) {
  using std::exp;
  return exp(t);
}

template <class R>
R exp(const R& t) {
  if (is_tiny(t)) {
    return 1 + (t * (1 + (t / 2)));
  }
  if (t < -485 * range<R>) {
    return t == -HUGE_VAL ? R(0) : static_cast<R>(std::ldexp(1.0L, -700 * range<R>));
  }
  if (t > 485 * range<R>) {
    return t == HUGE_VAL ? t : static_cast<R>(std::ldexp(1.0L, 700 * range<R>));
  }
  return plain_exp(t);
}

template <class R>
R expm1(const R& t) {
  using std::expm1;
  if (is_tiny(t)) {
    return t * (1 + (t * (0.5 + (t * (1.0 / 6)))));
  }
  return abs(t) > 40 ? math::exp(t) - 1 : expm1(t);
}

template <class R>
R tanh(const R& t) {
  using std::tanh;
  if (is_tiny(t)) {
    return t * (1 - (t * t * (1.0 / 3)));
  }
  return is_double<R> && abs(t) > 20 ? copysign(R(1), t) : tanh(t);
}

template <class R>
R erf(const R& t) {
  using std::erf;
  if (is_tiny(t)) {
    return 2 * inv_sqrtpi<R>() * t * (1 - (t * t * (1.0 / 3)));
  }
  return is_double<R> && abs(t) > 6 ? copysign(R(1), t) : erf(t);
}

template <class R>
R erfc(const R& t) {
  using std::erfc;
  return is_tiny(t) || t < -6 || t > (is_double<R> ? 26 : 62) ? 1 - math::erf(t) : erfc(t);
}

template <class R>
R normal_cdf(const R& t) {
  return math::erfc(t * (-sqrt(R(2)) / 2)) / 2;
}

template <class R>
R sigmoid(const R& t) {
  return 1 / (1 + math::exp(-t));
}

template <class R>
R normal_density(const R& t) {
  return math::exp(-t * t / 2) * (inv_sqrtpi<R>() / sqrt(R(2)));
}

template <class R>
R sigmoid_slope(const R& t) {
  const R e = math::exp(-abs(t));
  return e / ((1 + e) * (1 + e));
}

// The series near 0, then Halley's method on whichever of erf and erfc is smaller. NaN outside [-1, 1].
template <class R>
R erfinv(const R& p) {
  const R size = abs(p);
  if (size >= 1) {
    return size == 1 ? p * HUGE_VAL : NAN;
  }
  const R u = size * (0.5 / inv_sqrtpi<R>());
  const R v = u * u;
  R y = u * (1 + (v * ((1.0 / 3) + (v * ((7.0 / 30) + (v * ((127.0 / 630) + (v * (4369.0 / 22680)))))))));
  if (size > 0.9) {
    y = sqrt(-log(1 - size) - 1);
  }
  for (R step = is_double<R> && size < 0x1p-5 ? 0 : 1; abs(step) > cube_lost_below<R>() * y; y = y + step) {
    const R shortfall = size < 0.5 ? size - math::erf(y) : math::erfc(y) - (1 - size);
    const R newton = shortfall * plain_exp(y * y) * (0.5 / inv_sqrtpi<R>());
    step = newton / (1 - (y * newton));
  }
  return copysign(y, p);
}

// log(1 + e^t)
template <class R>
R softplus(const R& t) {
  if (is_tiny(t)) {
    return std::numbers::ln2 + (t * (0.5 + (t / 8)));
  }
  const R u = math::exp(-abs(t));
  return std::max<R>(t, 0) + (is_double<R> && u < 0x1p-60 ? u : log1p(u));
}

// x times a factor that is 0 or decays faster than 1/x, so that the limit at an infinite x is 0.
template <class R>
R damped(const R& x, const R& factor) {
  return (factor == 0 ? copysign(R(1), x) : x) * factor;
}

// The derivative of t s(t).
template <class R>
R silu_slope(const R& t) {
  const R e = math::exp(-abs(t));
  return ((t < 0 ? e : 1) * (1 + e) + damped(t, e)) / ((1 + e) * (1 + e));
}

// The argument of tanh in GELU's approximation, and its derivative.
template <class R>
R gelu_cubic(const R& t) {
  return sqrt(R(2)) * inv_sqrtpi<R>() * (t + (R(44715) / 1'000'000 * t * t * t));
}

template <class R>
R gelu_cubic_slope(const R& t) {
  return sqrt(R(2)) * inv_sqrtpi<R>() * (1 + (R(3 * 44715) / 1'000'000 * t * t));
}

// p log(|x| / scale), with all its digits near |x| = scale.
template <class R>
R log_power(const R& x, const R& scale, const R& p) {
  const R t = abs(x);
  return p * (t < scale / 2 ? log(t / scale) : log1p((t - scale) / scale));
}

// x / (|x|^p + scale^p)^(1/p)
template <class R>
R algebraic(const R& x, const R& scale, const R& p) {
  if (p == 2) {
    return isinf(x) ? copysign(R(1), x) : x / sqrt((x * x) + (scale * scale));
  }
  return copysign(math::exp(-softplus(-log_power(x, scale, p)) / p), x);
}

template <class R>
R algebraic_slope(const R& x, const R& scale, const R& p) {
  if (p == 2) {
    const R square = (x * x) + (scale * scale);
    return scale * scale / (square * sqrt(square));
  }
  return math::exp(-softplus(log_power(x, scale, p)) * (1 + (1 / p))) / scale;
}

// Where entry.slope turns from negative to positive, between lo and hi.
template <class R>
R root_of_slope(const auto& entry, R lo, R hi) {
  R middle = (lo + hi) / 2;
  for (int i = 0; i < 400 * range<R> && lo < middle && middle < hi; ++i) {
    (entry.slope(middle) < 0 ? lo : hi) = middle;
    middle = (lo + hi) / 2;
  }
  return lo;
}

}  // namespace math
}  // namespace ogee::reference
