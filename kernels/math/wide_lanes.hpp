// From f32 lanes to a function's value(w) or slope(w) in f64 lanes, and back with one rounding.
#pragma once

#include "kernels/math/nan.hpp"

namespace ogee::OGEE_BACKEND::wide {

// f(x) and dy f'(x), for kernels that have nothing quicker.
template <class F, class V>
V inline_forward(const F& function, const V& x) {
  return unless_nan(x, narrow(function.value(widen(x))));
}

template <class F, class V>
V inline_backward(const F& function, const V& x, const V& dy) {
  return unless_nan(x, narrow(function.slope(widen(x)) * widen(dy)));
}

// The paths that are seldom taken share one copy of each formula. It replaces n values, which dy follows.
template <class F, bool Backward>
[[gnu::noinline, gnu::flatten]] void replace(const F& function, float* values, size_t n) {
  using V = Floats<register_lanes<float>>;
#pragma GCC unroll 1
  for (float* x = values; x < values + n; x += V::lanes) {
    if constexpr (Backward) {
      inline_backward(function, V::load(x), V::load(x + n)).store(x);
    } else {
      inline_forward(function, V::load(x)).store(x);
    }
  }
}

// The function goes by value, so that the caller's copy can stay in registers.
template <class F, class V>
V forward(F function, const V& x) {
  alignas(V) float values[V::lanes];
  x.store(values);
  replace<F, false>(function, values, V::lanes);
  return V::load(values);
}

template <class F, class V>
V backward(F function, const V& x, const V& dy) {
  alignas(V) float values[2 * V::lanes];
  x.store(values);
  dy.store(values + V::lanes);
  replace<F, true>(function, values, V::lanes);
  return V::load(values);
}

}  // namespace ogee::OGEE_BACKEND::wide
