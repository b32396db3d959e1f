// From f32 lanes to a function's value(w) or slope(w) in f64 lanes, and back with one rounding.
#pragma once

#include "kernels/math/nan.hpp"

namespace ogee::OGEE_BACKEND::wide {

// Widening doubles the registers. A long vector is quicker whole, but its halves can share their code, which
// suits a path that is seldom taken.
enum Pieces { Halves, Whole };

template <Pieces Split, class F, class V>
V apply(const F& f, const V& x, const V& y) {
  if constexpr (Split == Whole || V::registers < 4) {
    return narrow(f(widen(x), widen(y)));
  } else {
    using Half = Floats<V::lanes / 2>;
    alignas(V) float xs[V::lanes];
    alignas(V) float ys[V::lanes];
    alignas(V) float results[V::lanes];
    x.store(xs);
    y.store(ys);
#pragma GCC unroll 1
    for (size_t at = 0; at < V::lanes; at += Half::lanes) {
      narrow(f(widen(Half::load(xs + at)), widen(Half::load(ys + at)))).store(results + at);
    }
    return V::load(results);
  }
}

// f(x)
template <Pieces Split = Halves, class F, class V>
V forward(const F& function, const V& x) {
  return unless_nan(x, apply<Split>([&](const auto& w, const auto& /*unused*/) { return function.value(w); }, x, x));
}

// dy f'(x)
template <Pieces Split = Halves, class F, class V>
V backward(const F& function, const V& x, const V& dy) {
  return unless_nan(x,
                    apply<Split>([&](const auto& w, const auto& factor) { return function.slope(w) * factor; }, x, dy));
}

}  // namespace ogee::OGEE_BACKEND::wide
