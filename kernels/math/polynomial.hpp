// Polynomials: plain, and piecewise from tables in registers or in memory.
#pragma once

#include "kernels/math/table_types.hpp"
#include "kernels/simd/simd.hpp"

namespace ogee::OGEE_BACKEND {

// Adding this rounds a small float to an integer, and leaves that integer in the low bits of the sum.
constexpr float rounder = 0x1.8p23F;

// Of two tables for the same purpose, the one that fits this back end's registers.
template <class For32, class For8>
constexpr const auto& fitting(const For32& for_32, const For8& for_8) {
  if constexpr (native::table_size == 32) {
    return for_32;
  } else {
    return for_8;
  }
}

// The sum of coefficient(k) x^k for k from 0 to Degree.
template <size_t Degree, class V, class Coefficient>
V horner(const V& x, const Coefficient& coefficient) {
  V sum = coefficient(Degree);
#pragma GCC unroll 16
  for (size_t k = Degree; k > 0; --k) {
    sum = fma(sum, x, coefficient(k - 1));
  }
  return sum;
}

template <class V, size_t Count>
V polynomial(const std::array<typename V::Element, Count>& coefficients, const V& x) {
  return horner<Count - 1>(x, [&](size_t k) { return V(coefficients[k]); });
}

// The entries of `column` that the low bits of `index` pick.
template <class V, size_t Size>
V lookup(const tables::Column<Size>& column, const V& index) {
  const auto bits = index.bits();
  OGEE_EACH_REGISTER(V, native::lookup(column, bits.part[i]));
}

// The interval of t, for `lookup`.
template <class V>
V locate(const tables::Grid& grid, const V& t) {
  return fma(t, grid.bend == 0 ? V(grid.slope) : fma(t, grid.bend, grid.slope), rounder);
}

// For t in [0, limit].
template <class V, size_t Size, size_t Degree>
V piecewise(const tables::Piecewise<Size, Degree>& table, const V& t) {
  const V index = locate(table.grid, t);
  const bool centred = table.centre.entries[1] != 0;
  return horner<Degree>(centred ? t - lookup(table.centre, index) : t,
                        [&](size_t k) { return lookup(table.coefficient[k], index); });
}

// f(x) for an odd f that is flat past the table's limit.
template <class V, class Table>
V odd_piecewise(const Table& table, const V& x) {
  return with_sign_of(x, piecewise(table, at_most(abs(x), table.grid.limit)));
}

// f(|x|) / table.scale. Every x, NaN too, finds a row.
template <class V, size_t Rows>
V piecewise_of_abs(const tables::Cubics<Rows>& table, const V& x) {
  static_assert(Rows <= 4096);
  const V t = abs_up_to(x, table.width * (Rows - 1));
  const V index = fma(t, 1 / table.width, rounder);
  const auto bits = index.bits();
  const V r = fma(index - rounder, -table.width, t);
  const auto cubic = [&](size_t i) {
    auto [c0, c1, c2, c3] = native::gather(table.row, bits.part[i]);
    return native::fma(native::fma(native::fma(c3, r.part[i], c2), r.part[i], c1), r.part[i], c0);
  };
  OGEE_EACH_REGISTER(V, cubic(i));
}

}  // namespace ogee::OGEE_BACKEND
