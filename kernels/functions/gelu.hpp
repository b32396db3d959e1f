// GELU and its tanh form, as relu minus a bump (kernels/math/bump.hpp). One path serves the whole domain,
// so the far tail, which real models do reach, costs no more than the middle.
//
// Standard, from a Decay: the two factors round once each (1.5 ULP together), the power of two and the
// fit add up to 1.5, and the product 0.5. From Cubics: the fit takes up to 2 ULP and rounding 0.7.
#pragma once

#include "kernels/math/bump.hpp"
#include "kernels/math/slope.hpp"
#include "kernels/math/wide_step.hpp"
#include "kernels/tables/gelu.hpp"
#include "kernels/tables/gelu_cubics.hpp"
#include "kernels/tables/gelu_slope.hpp"

namespace ogee::OGEE_BACKEND::functions {

// The f32 kernels of a Form, which names its tables and has the f64 formulas.
template <class Form>
struct Gelu : WithStepSlope<Form> {
  template <class V>
  static V standard(const V& x) {
    return relu_minus_bump(Form::bump, x);
  }

  template <class V>
    requires(native::table_size < 32)
  static Row<V> prepare(const V& x) {
    return Row<V>::of(Form::bump, x);
  }

  template <class V>
  static V standard(const V& x, const Row<V>& row) {
    return relu_minus_bump(Form::bump, x, row);
  }

  template <class V>
  static V fast(const V& x) {
    return relu_minus_bump(Form::fast_bump, x);
  }
};

struct ErfForm {
  static constexpr const auto& bump = fitting(tables::gelu_32, tables::gelu_cubics);
  static constexpr const auto& fast_bump = fitting(tables::gelu_fast_32, tables::gelu_fast_8);
  static constexpr const auto& step = fitting(tables::gelu_slope_32, tables::gelu_slope_cubics);
  static constexpr const auto& fast_step = fitting(tables::gelu_slope_fast_32, tables::gelu_slope_fast_8);

  template <class W>
  static W value(const W& x) {
    return wide::times_cdf(x, wide::Normal<W>::at(x).cdf);
  }

  template <class W>
  static W slope(const W& x) {
    const auto normal = wide::Normal<W>::at(x);
    return fma(wide::finite(x), normal.density, normal.cdf);
  }
};

struct TanhForm {
  static constexpr const auto& bump = fitting(tables::gelu_tanh_32, tables::gelu_tanh_cubics);
  static constexpr const auto& fast_bump = fitting(tables::gelu_tanh_fast_32, tables::gelu_tanh_fast_8);
  static constexpr const auto& step = fitting(tables::gelu_tanh_slope_32, tables::gelu_tanh_slope_cubics);
  static constexpr const auto& fast_step = fitting(tables::gelu_tanh_slope_fast_32, tables::gelu_tanh_slope_fast_8);

  template <class W>
  static W value(const W& x) {
    return wide::times_cdf(x, wide::sigmoid(odd_cubic(x, 1)));
  }

  template <class W>
  static W slope(const W& x) {
    return wide::times_sigmoid_slope(odd_cubic(x, 1), odd_cubic(x, 3));
  }

  // 2 sqrt(2/pi) (1 + 0.044715 weight x^2), and the same times x.
  template <class W>
  static W even_factor(const W& x, double weight) {
    const W cubic = wide::constant<W>(tables::gelu_cubic);
    return fma(x * x, weight == 1 ? cubic : cubic * weight, wide::constant<W>(tables::gelu_linear));
  }

  template <class W>
  static W odd_cubic(const W& x, double weight) {
    return x * even_factor(x, weight);
  }
};

using gelu = Gelu<ErfForm>;
using gelu_tanh = Gelu<TanhForm>;

}  // namespace ogee::OGEE_BACKEND::functions
