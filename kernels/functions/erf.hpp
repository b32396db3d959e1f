// erf, straight from a table. The first piece has no constant term, so tiny inputs keep their relative
// accuracy, and the last rises to exactly 1.
#pragma once

#include "kernels/math/exp_product.hpp"
#include "kernels/math/polynomial.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"
#include "kernels/simd/elements.hpp"
#include "kernels/tables/erf.hpp"
#include "kernels/tables/half.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct erf {
  template <class V>
  static V standard(const V& x) {
    return odd_piecewise(fitting(tables::erf_32, tables::erf_8), x);
  }

  template <class V>
  static V half(const V& x, F16 /*type*/) {
    return odd_piecewise(fitting(tables::erf_f16_32, tables::erf_f16_8), x);
  }

  template <class V>
  static V half(const V& x, Bf16 /*type*/) {
    return odd_piecewise(fitting(tables::erf_bf16_32, tables::erf_bf16_8), x);
  }

  template <class V>
  static V fast(const V& x) {
    return odd_piecewise(fitting(tables::erf_fast_32, tables::erf_fast_8), x);
  }

  // As exp's, since x^2 is not rounded.
  template <class V>
  static V backward(const V& x, const V& dy) {
    const auto [n, rest] = split_exp_product(-x, x, Offset(__builtin_log(slope_at_0)));
    return unless_beyond(9.25F, x, unless_nan(x, power(n) * rest * dy), [&] { return wide::backward(erf{}, x, dy); });
  }

  static constexpr bool plain_everywhere = true;

  // -log(erfc(t)) / t is gentle, and matters less the further out it is, so one polynomial serves every t.
  template <class W>
  static W value(const W& x) {
    const W t = at_most(abs(x), 6.25);
    return with_sign_of(x,
                        abs(wide::Exponential<W>::within(-fma(t, polynomial(tables::erf_exponent, t), t)).minus_1()));
  }

  template <class W>
  static W slope(const W& x) {
    return wide::decay(x * x) * wide::constant<W>(tables::inv_sqrt_pi, 2);
  }

 private:
  static constexpr double slope_at_0 = 2 * std::numbers::inv_sqrtpi;
};

}  // namespace ogee::OGEE_BACKEND::functions
