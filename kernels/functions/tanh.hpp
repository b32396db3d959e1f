// tanh, from |x| with the sign put back.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/tables/tanh.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct tanh {
  // Eight intervals are too few, so small tables use m / (m + 2) with m = e^(2|x|) - 1. The quotient
  // never passes 1, and damps the error of m as m grows.
  template <class V>
  static V standard(const V& x) {
    if constexpr (native::table_size == 32) {
      return odd_piecewise(tables::tanh_32, x);
    } else {
      const V t = at_most(abs(x), 10);
      const V m = exp_minus_1(t + t, false);
      return with_sign_of(x, m / (m + 2));
    }
  }

  template <class V>
  static V fast(const V& x) {
    return odd_piecewise(fitting(tables::tanh_fast_32, tables::tanh_fast_8), x);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
