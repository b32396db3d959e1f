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

template <const auto& Standard, const auto& Fast>
struct GeluForm {
  template <class V>
  static V standard(const V& x) {
    return relu_minus_bump(Standard, x);
  }

  template <class V>
    requires(native::table_size < 32)
  static Row<V> prepare(const V& x) {
    return Row<V>::of(Standard, x);
  }

  template <class V>
  static V standard(const V& x, const Row<V>& row) {
    return relu_minus_bump(Standard, x, row);
  }

  template <class V>
  static V fast(const V& x) {
    return relu_minus_bump(Fast, x);
  }
};

struct gelu
    : GeluForm<fitting(tables::gelu_32, tables::gelu_cubics), fitting(tables::gelu_fast_32, tables::gelu_fast_8)> {};

struct gelu_tanh : GeluForm<fitting(tables::gelu_tanh_32, tables::gelu_tanh_cubics),
                            fitting(tables::gelu_tanh_fast_32, tables::gelu_tanh_fast_8)> {};

}  // namespace ogee::OGEE_BACKEND::functions
