// GELU and its tanh form, as relu minus a bump (kernels/math/bump.hpp). One path serves the whole domain,
// so the far tail, which real models do reach, costs no more than the middle.
//
// Standard, from a Decay: the two factors round once each (1.5 ULP together), the power of two and the
// fit add up to 1.5, and the product 0.5. From Cubics: the fit takes up to 2 ULP and rounding 0.7.
#pragma once

#include "kernels/math/bump.hpp"
#include "kernels/math/slope.hpp"
#include "kernels/math/wide_step.hpp"
#include "kernels/simd/elements.hpp"
#include "kernels/tables/gelu.hpp"
#include "kernels/tables/gelu_cubics.hpp"
#include "kernels/tables/gelu_slope.hpp"
#include "kernels/tables/half.hpp"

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

  // f16 ends before the bump has fallen far, so one table holds it.
  template <class V>
    requires(native::table_size == 32)
  static V half(const V& x, F16 /*type*/) {
    return relu_minus_bump(Form::f16_bump, x);
  }

  // bf16 goes all the way down, but to 3.9e-5, which a table of log2 F(-t) meets.
  template <class V>
    requires(native::has_scale)
  static V half(const V& x, Bf16 /*type*/) {
    const V t = abs_up_to(x, Form::log_tail.grid.limit);
    const V z = piecewise(Form::log_tail, t);
    const V raised = scaled(stretched_polynomial(tables::exp2_fraction, fractional(z), 1, 0x1p32), z);
    return relu_plus(x, t * raised, V(-0x1p-32F));  // so that only the result can underflow
  }

  template <class V>
  static V fast(const V& x) {
    return relu_minus_bump(Form::fast_bump, x);
  }
};

struct ErfForm {
  static constexpr const auto& f16_bump = tables::gelu_f16_32;
  static constexpr const auto& log_tail = tables::gelu_log_tail_32;
  static constexpr const auto& bump = fitting(tables::gelu_32, tables::gelu_cubics);
  static constexpr const auto& fast_bump = fitting(tables::gelu_fast_32, tables::gelu_fast_8);
  static constexpr const auto& step = fitting(tables::gelu_slope_32, tables::gelu_slope_cubics);
  static constexpr const auto& fast_step = fitting(tables::gelu_slope_fast_32, tables::gelu_slope_fast_8);

  template <class W>
  static W value(const W& x) {
    return wide::finite_below(x) * wide::Normal<W>::at(x).cdf;
  }

  template <class W>
  static W slope(const W& x) {
    const auto normal = wide::Normal<W>::at(x);
    return fma(wide::finite(x), normal.density, normal.cdf);
  }
};

struct TanhForm {
  static constexpr const auto& f16_bump = tables::gelu_tanh_f16_32;
  static constexpr const auto& log_tail = tables::gelu_tanh_log_tail_32;
  static constexpr const auto& bump = fitting(tables::gelu_tanh_32, tables::gelu_tanh_cubics);
  static constexpr const auto& fast_bump = fitting(tables::gelu_tanh_fast_32, tables::gelu_tanh_fast_8);
  static constexpr const auto& step = fitting(tables::gelu_tanh_slope_32, tables::gelu_tanh_slope_cubics);
  static constexpr const auto& fast_step = fitting(tables::gelu_tanh_slope_fast_32, tables::gelu_tanh_slope_fast_8);

  static constexpr bool plain_value() { return true; }

  template <class W>
  static W value(const W& x) {
    return wide::sigmoid(wide::exactly(x, [](const auto& v) { return odd_cubic(v, 1); }), wide::finite_below(x));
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
