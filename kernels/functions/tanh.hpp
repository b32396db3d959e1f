// tanh, from |x| with the sign put back.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/math/slope.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/simd/elements.hpp"
#include "kernels/tables/half.hpp"
#include "kernels/tables/tanh.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct tanh {
  // Eight intervals are too few, so small tables use the addition formula: with |x| = n ln(2)/2 + r and
  // s = 2^n, the first part's tanh is (s - 1) / (s + 1). The numerator never passes the denominator.
  template <class V>
  static V standard(const V& x) {
    if constexpr (native::table_size == 32) {
      return odd_piecewise(tables::tanh_32, x);
    } else {
      const V t = at_most(abs(x), 10);
      const V index = fma(t, 2 * std::numbers::log2e_v<float>, rounder + 127);
      const V r = reduce(t, index - (rounder + 127), std::numbers::ln2 / 2, false);
      const V square = r * r;
      const V near = fma(r * square, polynomial(tables::tanh_curve, square), r);
      const V s = V::from_bits(index.bits() << 23);
      return with_sign_of(x, fma(s + 1, near, s - 1) / fma(s - 1, near, s + 1));
    }
  }

  template <class V>
  static V half(const V& x, F16 /*type*/) {
    return odd_piecewise(fitting(tables::tanh_f16_32, tables::tanh_f16_8), x);
  }

  template <class V>
  static V half(const V& x, Bf16 /*type*/) {
    return odd_piecewise(fitting(tables::tanh_bf16_32, tables::tanh_bf16_8), x);
  }

  template <class V>
  static V fast(const V& x) {
    return odd_piecewise(fitting(tables::tanh_fast_32, tables::tanh_fast_8), x);
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return bell_backward(tanh{}, 2, 4, x, dy);
  }

  template <class V>
  static V backward_fast(const V& x, const V& dy) {
    return dy * even_piecewise(fitting(tables::tanh_slope_fast_32, tables::tanh_slope_fast_8), x);
  }

  static constexpr bool plain_everywhere = true;

  template <class W>
  static W value(const W& x) {
    return wide::tanh(x);
  }

  template <class W>
  static W slope(const W& x) {
    return 4 * wide::sigmoid_slope(x + x);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
