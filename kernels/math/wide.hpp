// Elementary functions in f64 lanes, to a relative error of 1e-10, for f32 kernels with parameters.
//
// In f64 the product of two floats is exact and nothing that a float can show overflows or underflows,
// so a formula only has to avoid cancellation.
#pragma once

#include <numbers>

#include "kernels/math/polynomial.hpp"
#include "kernels/tables/wide.hpp"

namespace ogee::OGEE_BACKEND::wide {

constexpr double exponent_rounder = 0x1.8p52 + 1023;  // leaves a biased exponent in the low bits

// e^x = power (1 + excess), where power is a power of two. Past +-700 it stays at e^+-700.
template <class W>
struct Exponential {
  W power;
  W excess;

  explicit Exponential(const W& x) {
    const W z = clamped(x, -700, 700);
    const W index = fma(z, std::numbers::log2e, exponent_rounder);
    const W r = fma(index - exponent_rounder, -std::numbers::ln2, z);
    power = W::from_bits(index.bits() << 52);
    excess = r * polynomial(tables::expm1_ratio_wide, r);
  }
};

template <class W>
W exp(const W& x) {
  const Exponential<W> e(x);
  return fma(e.power, e.excess, e.power);
}

// For finite x > -1. With 1 + x = 2^n (1 + f) and 1 + f within sqrt 2 of 1, the result is
// n ln 2 + 2 atanh(f / (2 + f)).
template <class W>
W log1p(const W& x) {
  const auto exponent = ((x + 1) * std::numbers::sqrt2).bits() >> 52;
  const W n = W::from_bits(exponent | W(0x1.8p52).bits()) - exponent_rounder;
  const W inverse_power = W::from_bits((2046 - exponent) << 52);
  const W f = fma(x, inverse_power, inverse_power - 1);
  const W s = f / (f + 2);
  return fma(s + s, polynomial(tables::atanh_ratio_wide, s * s), n * std::numbers::ln2);
}

}  // namespace ogee::OGEE_BACKEND::wide
