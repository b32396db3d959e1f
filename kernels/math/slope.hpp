// dy f'(x) for the two shapes of derivative that the core functions have.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/math/far.hpp"
#include "kernels/math/wide_lanes.hpp"

namespace ogee::OGEE_BACKEND {

template <class V, size_t Size, size_t Degree>
OGEE_INLINE V even_piecewise(const tables::Piecewise<Size, Degree>& table, const V& x) {
  return piecewise(table, at_most(abs(x), table.grid.limit));
}

// The derivative of x F(x) for a symmetric F is g(-x) below 0 and 1 - g(x) above. g comes straight from a table, as
// its formula cancels around the root. That leaves under 3.5 ULP with the product. The Form names the tables of g
// for both tiers, and its slope in f64 lanes serves the far negative tail.
template <class Form>
struct WithStepSlope : Form {
  template <class V>
  static V backward(const V& x, const V& dy) {
    if constexpr (native::table_size == 32) {
      return within(Form::step.grid.limit, x, dy, even_piecewise(Form::step, x));
    } else {
      return backward(x, dy, prepare_backward(x));
    }
  }

  template <class V>
    requires(native::table_size < 32)
  static Row<V> prepare_backward(const V& x) {
    return Row<V>::of(Form::step, x);
  }

  template <class V>
  static V backward(const V& x, const V& dy, const Row<V>& row) {
    constexpr float last_fitted = Form::step.width * (std::extent_v<decltype(Form::step.row)> - 2);
    return within(last_fitted, x, dy, unless_nan(x, row.value(Form::step)));
  }

  template <class V>
  static V backward_fast(const V& x, const V& dy) {
    return mirrored(x, dy, even_piecewise(Form::fast_step, x));
  }

 private:
  template <class V>
  static V mirrored(const V& x, const V& dy, const V& g) {
    return dy * select(x < 0, g, 1 - g);
  }

  template <class V>
  static V within(float reach, const V& x, const V& dy, const V& g) {
    return unless_beyond(reach, at_most(x, 0), mirrored(x, dy, g), [&] { return wide::backward(Form{}, x, dy); });
  }
};

// height s'(rate x) = 1 / (E + 2/height + 1 / (height^2 E)) with E = e^|rate x| / height, for a height that is
// a power of two. Nothing cancels: under 4 ULP with the quotient.
template <class F, class V>
V bell_backward(const F& function, float rate, float height, const V& x, const V& dy) {
  const auto [n, rest] = split_exp(abs(x), rate, 1 / height);
  const V p = power(n);
  const V lesser = 1 / (height * height) / (p * rest) + 2 / height;
  return unless_beyond(86 / rate, x, dy / fma(p, rest, lesser), [&] { return wide::backward(function, x, dy); });
}

}  // namespace ogee::OGEE_BACKEND
