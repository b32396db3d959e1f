// mish. With n = e^x (e^x + 2), tanh(softplus(x)) is n / (n + 2), so it needs no logarithm.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/math/far.hpp"
#include "kernels/math/tail.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"
#include "kernels/tables/mish.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct mish {
  // x / (E + 1/2 + 1 / (2 + 4 E)) with E = e^-x. The last term only damps the error of E, so the bound is SiLU's.
  template <class V>
  static V standard(const V& x) {
    const auto [n, rest] = split_exp(x, -1);
    const V p = power(n);
    const V near = x / fma(p, rest, 0.5F + 0.25F / fma(p, rest, 0.5F));
    return unless_beyond(86, x, near, [&] { return wide::forward(mish(), x); });
  }

  // The error of e^x, 4e-6, and some roundings.
  template <class V>
  static V fast(const V& x) {
    const auto [exponent, rest] = split_exp_fast(clamped(x, -20, 20));
    const V e = power(exponent) * rest;
    const V n = e * (e + 2);
    return unless(x < -20, x) * (n / (n + 2));
  }

  // Every formula for the derivative cancels, so it comes straight from a table, under 4 ULP. Above the table
  // it is 1 to half an ULP.
  template <class V>
  static V backward(const V& x, const V& dy) {
    constexpr float shift = 12.75F;
    const V tabulated = shifted(fitting(tables::mish_slope_32, tables::mish_slope_cubics), shift, x);
    const V near = dy * select(x > 10.75F, V(1), tabulated);
    return unless_beyond(shift, at_most(x, 0), near, [&] { return wide::backward(mish(), x, dy); });
  }

  template <class W>
  static W value(const W& x) {
    const W e = wide::exp(at_most(x, 40));
    const W n = e * (e + 2);
    return wide::finite(x) * n / (n + 2);
  }

  template <class W>
  static W slope(const W& x) {
    const W z = at_most(wide::bounded(x), 40);
    const W e = wide::exp(z);
    const W n = e * (e + 2);
    const W d = n + 2;
    return fma(4 * z, fma(e, e, e), n * d) / (d * d);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
