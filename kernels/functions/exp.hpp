// exp and expm1.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/math/far.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"

namespace ogee::OGEE_BACKEND::functions {

// Standard: the errors of kernels/math/exp.hpp and one last rounding, under 2.5 ULP.
struct exp {
  template <class V>
  static V standard(const V& x) {
    if constexpr (native::has_scale) {
      // Large x needs no clamp: the quadratic stays positive, and scaling by +inf gives +inf even of NaN.
      const auto [n, rest] = split_exp(at_least(x, -110));
      return times_power(rest, n);
    } else {
      return finish(x, [](const V& z) { return split_exp(z); });
    }
  }

  // With `scale`, 2^z = 2^floor(z) 2^fraction(z) needs neither table nor clamp. Rounding z = x log2(e)
  // costs up to 3.9e-6, and the quartic 3e-6.
  template <class V>
  static V fast(const V& x) {
    if constexpr (native::has_scale) {
      const V z = x * std::numbers::log2e_v<float>;
      return scaled(polynomial(tables::exp2_fraction, fractional(z)), z);
    } else {
      return finish(x, [](const V& z) { return split_exp_fast(z); });
    }
  }

  // A hundredth of an f16 ULP is at least 4.9e-6, and results that f16 can hold keep z below 25.
  template <class V, class Half>
  static V half(const V& x, Half /*type*/) {
    return fast(x);
  }

  // Far out a large or small dy can bring the product back into range, so f64 lanes take over.
  template <class V>
  static V backward(const V& x, const V& dy) {
    const auto [n, rest] = split_exp(x);
    return unless_beyond(87, x, power(n) * rest * dy, [&] { return wide::backward(exp{}, x, dy); });
  }

  template <class V>
  static V in_f64(const V& x) {
    return wide::exp_anywhere(x);
  }

  static constexpr bool plain_slope() { return true; }

  template <class W>
  static W value(const W& x) {
    return wide::exp(x);
  }

  template <class W>
  static W slope(const W& x) {
    return wide::exp(x);
  }

 private:
  // Results that overflow or are subnormal take a slower scaling, which gives the others the same bits.
  template <class V, class Split>
  static V finish(const V& x, const Split& split) {
    if (any_beyond(x, 87)) [[unlikely]] {
      const auto [n, rest] = split(clamped(x, -110, 110));
      return times_power(rest, n);
    }
    const auto [n, rest] = split(x);
    return power(n) * rest;
  }
};

// Under 2 ULP near 0, and as exp far out. The sum inside would lose the sign of -0.
struct expm1 {
  template <class V>
  static V standard(const V& x) {
    return unless_beyond(87, x, with_sign_of(x, exp_minus_1(x, true)), [&] { return exp::standard(x) - 1; });
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return exp::backward(x, dy);
  }

  static constexpr bool plain_value() { return true; }
  static constexpr bool plain_slope() { return true; }

  template <class W>
  static W value(const W& x) {
    return with_sign_of(x, abs(wide::expm1(x)));
  }

  template <class W>
  static W slope(const W& x) {
    return wide::exp(x);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
