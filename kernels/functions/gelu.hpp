// GELU and its tanh form, as relu minus a bump (kernels/math/bump.hpp). One path serves the whole domain,
// so the far tail, which real models do reach, costs no more than the middle.
//
// Standard, from a Decay: the two factors round once each (1.5 ULP together), the power of two and the
// fit add up to 1.4, and the product 0.5. From Cubics: the fit takes up to 2.3 ULP and rounding 0.7.
#pragma once

#include "kernels/math/bump.hpp"
#include "kernels/tables/gelu.hpp"
#include "kernels/tables/gelu_cubics.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct gelu {
  template <class V>
  static V standard(const V& x) {
    return relu_minus_bump(fitting(tables::gelu_32, tables::gelu_cubics), x);
  }

  template <class V>
  static V fast(const V& x) {
    return relu_minus_bump(fitting(tables::gelu_fast_32, tables::gelu_fast_8), x);
  }
};

struct gelu_tanh {
  template <class V>
  static V standard(const V& x) {
    return relu_minus_bump(fitting(tables::gelu_tanh_32, tables::gelu_tanh_cubics), x);
  }

  template <class V>
  static V fast(const V& x) {
    return relu_minus_bump(fitting(tables::gelu_tanh_fast_32, tables::gelu_tanh_fast_8), x);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
