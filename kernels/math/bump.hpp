// x F(x) for a symmetric distribution function F, as in SiLU and the GELUs.
//
// x F(x) = relu(x) - t F(-t) with t = |x|. The bump t F(-t) is all of the result for x < 0, so nothing
// cancels in the tail, and it is 0 past a table's limit, so both infinities come out right. relu
// carries a NaN through.
#pragma once

#include "kernels/math/decay.hpp"

namespace ogee::OGEE_BACKEND {

// relu(x) + a b. Callers keep the minus sign in a constant: negating a NaN gives bits that vary with the optimiser.
template <class V>
V relu_plus(const V& x, const V& a, const V& b) {
  return fma(a, b, at_least(x, -0.0F));
}

// From -F(-t) to a small absolute error.
template <class V, size_t Size, size_t Degree>
OGEE_INLINE V relu_minus_bump(const tables::Piecewise<Size, Degree>& dip, const V& x) {
  const V t = abs_up_to(x, dip.grid.limit);
  return relu_plus(x, t, piecewise(dip, t));
}

// From the bump to a small relative error, in cubics so narrow that it falls by at most a seventh across
// one. The rows are found in a pass of their own, so that their addresses are ready when they are needed.
template <class V, size_t Rows>
OGEE_INLINE V relu_minus_bump(const tables::Cubics<Rows>& bump, const V& x, const Row<V>& row) {
  return relu_plus(x, row.value(bump), V(-bump.scale));
}

template <class V, size_t Rows>
OGEE_INLINE V relu_minus_bump(const tables::Cubics<Rows>& bump, const V& x) {
  return relu_minus_bump(bump, x, Row<V>::of(bump, x));
}

// From F(-t) to a small relative error.
template <class V, size_t Size>
OGEE_INLINE V relu_minus_bump(const tables::Decay<Size>& tail, const V& all) {
  return in_pairs(all, [&]<class Pair>(const Pair& x) {
    const Pair t = abs_up_to(x, tail.curve.grid.limit);
    const auto [height, fall] = Decayed<Pair, -1>::at(tail, t);
    return relu_plus(x, t * height, fall);
  });
}

}  // namespace ogee::OGEE_BACKEND
