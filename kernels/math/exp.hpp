// e^(rate x) in f32, in the parts that kernels combine in their own ways.
//
// With N = table_size, write rate x = n ln 2 + rate r, for the nearest n that is a multiple of 1/N. Then
// e^(rate x) = 2^floor(n) 2^frac(n) e^(rate r): an exponent, a table entry and a short polynomial. The rate
// goes into the constants, so it costs nothing and rate x is never rounded.
//
// Relative errors, in units of 2^-24: the table entry 0.5, the polynomial's fit 0.9 (N = 32) or 0.4
// (N = 8), and its rounding 0.5.
#pragma once

#include <bit>
#include <numbers>

#include "kernels/math/polynomial.hpp"
#include "kernels/tables/exp.hpp"

namespace ogee::OGEE_BACKEND {

constexpr float two_to(int exponent) {
  return __builtin_bit_cast(float, static_cast<std::uint32_t>(127 + exponent) << 23U);
}

// A multiple of 1/table_size, which `index` holds in its low bits.
template <class V>
struct Exponent {
  static constexpr float step_rounder = rounder / native::table_size;
  V index;
  V value;

  static Exponent nearest(const V& a, const V& b) {
    const V index = fma(a, b, step_rounder);
    return {index, index - step_rounder};
  }
};

// The table of powers, ready for `power`. Without `scale`, an entry's bits cancel the fraction that is
// added to them along with the exponent.
template <int Bias, int Sign = 1>
constexpr auto biased_powers = [] {
  tables::Column<native::table_size> column{};
  for (std::uint32_t i = 0; i < native::table_size; ++i) {
    const float entry = fitting(tables::powers_32, tables::powers_8)[i] * two_to(Bias) * Sign;
    const std::uint32_t fraction =
        native::has_scale ? 0 : i * static_cast<std::uint32_t>(0x800000 / native::table_size);
    column.entries[i] = std::bit_cast<float>(std::bit_cast<std::uint32_t>(entry) - fraction);
  }
  return column;
}();

// Sign 2^(n + Bias), which must be a normal float, divided by a gain near 1 that the polynomials give back.
template <int Bias = 0, int Sign = 1, class V>
V power(const Exponent<V>& n) {
  const V entry = lookup(biased_powers<Bias, Sign>, n.index);
  if constexpr (native::has_scale) {
    return scaled(entry, n.value);
  } else {
    return V::from_bits(entry.bits() + (n.index.bits() << (23 - std::countr_zero(native::table_size))));
  }
}

// x power(n) for |n| < 180, overflowing or underflowing only as the exact product does.
template <class V>
V times_power(const V& x, const Exponent<V>& n) {
  if constexpr (native::has_scale) {
    return scaled(x * lookup(biased_powers<0>, n.index), n.value);
  } else {
    const auto tiny = n.value < 0;
    return tiny_product(x * select(tiny, power<64>(n), power<-64>(n)), select(tiny, V(0x1p-64F), V(0x1p64F)));
  }
}

// x - n step. The first product is exact and the second restores the bits that a float step lacks.
template <class V>
V reduce(const V& x, const V& n, double step, bool two_parts = true) {
  const auto high = static_cast<float>(step);
  const V r = fma(n, -high, x);
  return two_parts ? fma(n, static_cast<float>(static_cast<double>(high) - step), r) : r;
}

// factor p(rate r)
template <class V, size_t Count>
V stretched_polynomial(const std::array<float, Count>& p, const V& r, double rate, double factor) {
  return horner<Count - 1>(r, [&](size_t k) {
    return V(static_cast<float>(static_cast<double>(p[k]) * factor * __builtin_powi(rate, static_cast<int>(k))));
  });
}

// factor e^(rate x) = power(n) rest
template <class V>
struct Exponential {
  Exponent<V> n;
  V rest;
};

// For |rate x| < 180. The factor is a power of two.
template <class V>
Exponential<V> split_exp(const V& x, double rate = 1, float factor = 1) {
  const auto n = Exponent<V>::nearest(x, static_cast<float>(rate * std::numbers::log2e));
  const V r = reduce(x, n.value, std::numbers::ln2 / rate);
  return {n, stretched_polynomial(fitting(tables::exp_32, tables::exp_8), r, rate, static_cast<double>(factor))};
}

// The same to a relative error of 4e-6 + 6e-8 |rate x|, where the second term is all but gone at rate 1.
template <class V>
Exponential<V> split_exp_fast(const V& x, double rate = 1, double factor = 1) {
  const auto n = Exponent<V>::nearest(x, static_cast<float>(rate * std::numbers::log2e));
  const V r = reduce(x, n.value, std::numbers::ln2 / rate, false);
  return {n, stretched_polynomial(fitting(tables::exp_32, tables::exp_fast_8), r, rate, factor)};
}

// e^x - 1 for |x| < 87. It is (2^n - 1) + 2^n (e^r - 1) for a whole n, as the rounding of a
// table entry would not survive the subtraction. For x < 0 the result is flat where n is large, so one
// part of ln 2 is enough.
template <class V>
V exp_minus_1(const V& x, bool two_parts) {
  const V index = fma(x, std::numbers::log2e_v<float>, rounder + 127);
  const V r = reduce(x, index - (rounder + 127), std::numbers::ln2, two_parts);
  const V power_of_two = V::from_bits(index.bits() << 23);
  const V square = r * r;
  return fma(power_of_two, fma(square, polynomial(tables::expm1_curve, r, square), r), power_of_two - 1);
}

}  // namespace ogee::OGEE_BACKEND
