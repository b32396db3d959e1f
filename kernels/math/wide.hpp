// Elementary functions in f64 lanes, for f32 kernels with parameters and for far tails.
//
// In f64 the product of two floats is exact and nothing that a float can show overflows or underflows,
// so a formula only has to avoid cancellation. A relative error of 2e-9 is a thirtieth of an f32 ULP.
//
// Whatever decays stops falling near 1e-261, which vanishes beside any few floats yet survives the least
// of them, and is exactly 0 only at an infinite argument. So an infinite factor never meets a 0 that is merely an
// underflow.
#pragma once

#include <limits>
#include <numbers>

#include "kernels/math/polynomial.hpp"
#include "kernels/tables/wide.hpp"

namespace ogee::OGEE_BACKEND::wide {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double exponent_rounder = 0x1.8p52 + 1023;  // leaves a biased exponent in the low bits

// x, but an infinity becomes 2^200: still huge times any parameter, and safe to multiply by 0 or to cube.
template <class W>
W finite(const W& x) {
  return clamped(x, -0x1p200, 0x1p200);
}

// k x, which is 0 for k = 0 even where x is infinite.
template <class W>
W product(double k, const W& x) {
  return finite(x) * k;
}

// An exponent, stopped early enough that its e^-|z| times two tiny parameters is still not 0.
template <class W>
W bounded(const W& z) {
  return clamped(z, -500, 500);
}

// e^x = power e^rest, where power is a power of two or, at -inf, 0. Other x stop at -600 and 700.
template <class W>
struct Exponential {
  W power;
  W rest;

  explicit Exponential(const W& x) {
    const W z = clamped(x, -600, 700);
    const W index = fma(z, std::numbers::log2e, exponent_rounder);
    rest = fma(index - exponent_rounder, -std::numbers::ln2, z);
    power = select(x == -infinity, W(0), W::from_bits(index.bits() << 52));
  }

  // e^rest - 1
  [[nodiscard]] W excess() const { return rest * polynomial(tables::expm1_ratio_wide, rest); }
};

// To 3e-9.
template <class W>
W exp(const W& x) {
  const Exponential<W> e(x);
  return e.power * polynomial(tables::exp_wide, e.rest);
}

// To 1e-11, for results whose error a later step magnifies.
template <class W>
W precise_exp(const W& x) {
  const Exponential<W> e(x);
  return fma(e.power, e.excess(), e.power);
}

// To 1e-11. -0 gives +0.
template <class W>
W expm1(const W& x) {
  const Exponential<W> e(x);
  return fma(e.power, e.excess(), e.power - 1);
}

// base + log((1 + s) / (1 - s)), for |s| < 0.172.
template <class W>
W add_log_ratio(const W& base, const W& s) {
  return fma(s + s, polynomial(tables::atanh_ratio_wide, s * s), base);
}

// To 1e-11, for finite x > -1. With 1 + x = 2^n (1 + f), 1 + f lies within sqrt 2 of 1.
template <class W>
W log1p(const W& x) {
  const auto exponent = ((x + 1) * std::numbers::sqrt2).bits() >> 52;
  const W n = W::from_bits(exponent | W(0x1.8p52).bits()) - exponent_rounder;
  const W inverse_power = W::from_bits((2046 - exponent) << 52);
  const W f = fma(x, inverse_power, inverse_power - 1);
  return add_log_ratio(n * std::numbers::ln2, f / (f + 2));
}

// The same for x in [0, 1], where n is 0 or 1.
template <class W>
W log1p_of_fraction(const W& x) {
  const auto upper = x > std::numbers::sqrt2 - 1;
  const W n = select(upper, W(1), W(0));
  return add_log_ratio(select(upper, W(std::numbers::ln2), W(0)), (x - n) / (x + (n + 2)));
}

// s(x) and s(-x), each to 3e-9. Their product is s'(x).
template <class W>
struct Sigmoids {
  W rising;
  W falling;

  explicit Sigmoids(const W& x) {
    const W e = exp(-abs(x));
    const W upper = 1 / (1 + e);
    const W lower = e * upper;
    rising = select(x < 0, lower, upper);
    falling = select(x < 0, upper, lower);
  }
};

template <class W>
W sigmoid(const W& x) {
  const W e = exp(-abs(x));
  return select(x < 0, e, W(1)) / (1 + e);
}

// s'(x)
template <class W>
W sigmoid_slope(const W& x) {
  const W e = exp(-abs(x));
  return e / ((1 + e) * (1 + e));
}

// m / (m + 2) with m = e^(2 |x|) - 1, which does not cancel near 0.
template <class W>
W tanh(const W& x) {
  const W m = expm1(2 * abs(x));
  return with_sign_of(x, m / (m + 2));
}

// log(1 + e^x)
template <class W>
W softplus(const W& x) {
  return at_least(x, 0) + log1p_of_fraction(exp(-abs(x)));
}

// The standard normal distribution at z, to 5e-9.
template <class W>
struct Normal {
  W density;  // phi(z)
  W tail;     // Phi(-|z|)
  W cdf;      // Phi(z)

  explicit Normal(const W& z) {
    const W t = at_most(abs(z), 40);
    const W bell = exp(z * z * -0.5);
    const W inverse = 1 / (t + 4.5);
    density = bell * (std::numbers::inv_sqrtpi / std::numbers::sqrt2);
    tail = bell * (inverse * polynomial(tables::tail_ratio_wide, t * inverse));
    cdf = select(z < 0, tail, 1 - tail);
  }
};

}  // namespace ogee::OGEE_BACKEND::wide
