// A function that falls by many binades, from a piecewise polynomial of its logarithm. For the tail of a
// distribution that is nearly a parabola, and so needs few intervals.
#pragma once

#include "kernels/math/exp.hpp"

namespace ogee::OGEE_BACKEND {

// Sign f(t) = height fall. Both factors stay normal, so their product rounds subnormal results once.
template <class V, int Sign = 1>
struct Decayed {
  V height;
  V fall;

  // For t in [0, limit]. Only slope r is large, and it meets n inside a fused multiply-add, so the exponent
  // loses nothing to rounding. The tables take so many registers that V should be a pair.
  template <size_t Size>
  OGEE_INLINE static Decayed at(const tables::Decay<Size>& table, const V& t) {
    const auto piece = Piece<V>::of(table.curve, t);
    const V slope = lookup(table.slope, piece.index);
    const auto n = Exponent<V>::nearest(slope, piece.r);
    const V curve = piece.value(table.curve);
    const V height = lookup(table.height, piece.index);
    const V rest = fma(piece.r * piece.r, curve, fma(slope, piece.r, -n.value));
    const V step = power<-64, Sign>(n);
    return {height, fma(step * rest, polynomial(table.power, rest), step)};
  }
};

}  // namespace ogee::OGEE_BACKEND
