// x F(x) for a symmetric distribution function F, as in SiLU and the GELUs.
//
// x F(x) = relu(x) - t F(-t) with t = |x|. The bump t F(-t) is all of the result for x < 0, so nothing
// cancels in the tail, and it is 0 past a table's limit, so both infinities come out right. relu
// carries a NaN through, and gives the results that vanish the sign of x.
#pragma once

#include "kernels/math/exp.hpp"

namespace ogee::OGEE_BACKEND {

template <class V>
V relu_minus(const V& x, const V& a, const V& b) {
  return fma(-a, b, at_least(x, -0.0F));
}

// From F(-t) to a small absolute error.
template <class V, size_t Size, size_t Degree>
V relu_minus_bump(const tables::Piecewise<Size, Degree>& tail, const V& x) {
  const V t = abs_up_to(x, tail.grid.limit);
  return relu_minus(x, t, piecewise(tail, t));
}

// From the bump to a small relative error, in cubics so narrow that it falls by a seventh across one.
template <class V, size_t Rows>
V relu_minus_bump(const tables::Cubics<Rows>& bump, const V& x) {
  return relu_minus(x, piecewise_of_abs(bump, x), V(bump.scale));
}

// From the logarithm of F(-t), which is nearly a parabola and so needs few intervals. Only slope r is
// large, and it meets n inside a fused multiply-add, so the exponent loses nothing to rounding. The two
// factors stay normal until their product, which rounds subnormal results once.
template <class V, size_t Size, int Bias>
V relu_minus_bump(const tables::Decay<Size, Bias>& tail, const V& x) {
  const V t = abs_up_to(x, tail.grid.limit);
  const V index = locate(tail.grid, t);
  const V r = t - lookup(tail.centre, index);
  const V slope = lookup(tail.slope, index);
  const auto n = Exponent<V>::nearest(slope, r);
  const V curve = horner<2>(r, [&](size_t k) { return lookup(tail.curve[k], index); });
  const V rest = fma(r * r, curve, fma(slope, r, -n.value));
  const V step = power<-Bias>(n);
  return relu_minus(x, t * lookup(tail.height, index), fma(step, rest * polynomial(tail.power, rest), step));
}

}  // namespace ogee::OGEE_BACKEND
