// Tables read in two more ways: the tail of a distribution by itself, and a curve on both sides of 0.
#pragma once

#include "kernels/math/decay.hpp"

namespace ogee::OGEE_BACKEND {

// f(|x|), to a small relative error all the way down to 0. Only the last product can underflow.
template <class V, size_t Rows>
OGEE_INLINE V tail(const tables::Cubics<Rows>& table, const V& x) {
  return tiny_product(Row<V>::of(table, x).value(table), V(table.scale));
}

template <class V, size_t Size>
OGEE_INLINE V tail(const tables::Decay<Size>& table, const V& all) {
  return in_pairs(all, [&]<class Pair>(const Pair& x) {
    const auto [height, fall] = Decayed<Pair>::at(table, abs_up_to(x, table.curve.grid.limit));
    return tiny_product(height, fall);
  });
}

// f(x + shift), where that lies within the table. The sum only finds the piece, so its rounding is harmless.
template <class V, size_t Rows>
OGEE_INLINE V shifted(const tables::Cubics<Rows>& table, float shift, const V& x) {
  const V t = x + shift;
  auto row = Row<V>::of(table, t);
  row.r = x - ((t - row.r) - shift);
  return row.value(table);
}

template <class V, size_t Size, size_t Degree>
OGEE_INLINE V shifted(const tables::Piecewise<Size, Degree>& table, float shift, const V& all) {
  return in_pairs(all, [&]<class Pair>(const Pair& x) {
    auto piece = Piece<Pair>::on(table.grid, x + shift);
    piece.r = x - (lookup(table.centre, piece.index) - shift);
    return piece.value(table);
  });
}

}  // namespace ogee::OGEE_BACKEND
