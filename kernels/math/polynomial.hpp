// Polynomials: plain, and piecewise from tables in registers or in memory.
#pragma once

#include "kernels/math/table_types.hpp"
#include "kernels/simd/simd.hpp"

// For functions that take a table. Its grid must be a known constant before clang optimises them, or it stays a
// run-time value. g++ flattens each kernel first, and the attribute would only hinder that.
#ifdef __clang__
#define OGEE_INLINE __attribute__((always_inline))
#else
#define OGEE_INLINE
#endif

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

// The same in two chains, which halves the wait where x^2 is at hand.
template <class V, size_t Count>
V polynomial(const std::array<typename V::Element, Count>& coefficients, const V& x, const V& square) {
  return horner<(Count - 1) / 2>(square, [&](size_t k) {
    return 2 * k + 1 < Count ? fma(x, coefficients[2 * k + 1], coefficients[2 * k]) : V(coefficients[2 * k]);
  });
}

// The entries of `column` that the low bits of `index` pick.
template <class V, size_t Size>
V lookup(const tables::Column<Size>& column, const V& index) {
  const auto bits = index.bits();
  OGEE_EACH_REGISTER(V, native::lookup(column, bits.part[i]));
}

// The piece of a table that serves t, for t in [0, limit]. Tables are constants, so only one path of
// each choice here is compiled.
template <class V>
struct Piece {
  V index;  // for `lookup`
  V r;      // what the piece is a polynomial of

  // Here r is measured from the grid's own point, which exists if the grid takes no multiplication.
  OGEE_INLINE static Piece on(const tables::Grid& grid, const V& t) {
    if (grid.bits != 0) {
      const int rest = 23 - grid.bits;
      const auto bits = (grid.slope == 1 ? t + grid.offset : fma(t, grid.slope, grid.offset)).bits();
      return {V::from_bits(bits >> rest), t - (V::from_bits(bits & (~0U << rest)) - grid.offset)};
    }
    const bool power_of_two = (__builtin_bit_cast(std::uint32_t, grid.slope) << 9U) == 0;
    if (grid.bend != 0 || !power_of_two) {
      return {fma(t, grid.bend == 0 ? V(grid.slope) : fma(t, grid.bend, grid.slope), rounder), t};
    }
    const V index = t + rounder / grid.slope;
    if constexpr (native::has_scale) {
      if (grid.slope == 2) {
        return {index, past_nearest_half(t)};
      }
    }
    return {index, t - (index - rounder / grid.slope)};
  }

  template <size_t Size, size_t Degree>
  OGEE_INLINE static Piece of(const tables::Piecewise<Size, Degree>& table, const V& t) {
    Piece piece = on(table.grid, t);
    if (table.origin != tables::Origin::grid) {
      piece.r = table.origin == tables::Origin::zero ? t : t - lookup(table.centre, piece.index);
    }
    return piece;
  }

  template <size_t Size, size_t Degree>
  [[nodiscard]] OGEE_INLINE V value(const tables::Piecewise<Size, Degree>& table) const {
    return horner<Degree>(r, [&](size_t k) { return lookup(table.coefficient[k], index); });
  }
};

template <class V, size_t Size, size_t Degree>
OGEE_INLINE V piecewise(const tables::Piecewise<Size, Degree>& table, const V& t) {
  return Piece<V>::of(table, t).value(table);
}

// f(x) for an odd f that is flat past the table's limit.
template <class V, class Table>
OGEE_INLINE V odd_piecewise(const Table& table, const V& x) {
  return with_sign_of(x, piecewise(table, at_most(abs(x), table.grid.limit)));
}

// The row of a table in memory that serves |x|. Every x, NaN too, finds one.
template <class V>
struct Row {
  typename V::Bits offset;  // in bytes, in the low 16 bits
  V r;

  template <size_t Rows>
  OGEE_INLINE static Row of(const tables::Cubics<Rows>& table, const V& x) {
    static_assert(sizeof(table.row) <= 0x10000);
    const V t = abs_up_to(x, table.width * (Rows - 1));
    const V index = fma(t, 1 / table.width, rounder);
    return {index.bits() << 4, fma(index - rounder, -table.width, t)};
  }

  // f(|x|) / table.scale
  template <size_t Rows>
  [[nodiscard]] OGEE_INLINE V value(const tables::Cubics<Rows>& table) const {
    const auto cubic = [&](size_t i) {
      auto [c0, c1, c2, c3] = native::gather(table.row, offset.part[i]);
      return native::fma(native::fma(native::fma(c3, r.part[i], c2), r.part[i], c1), r.part[i], c0);
    };
    OGEE_EACH_REGISTER(V, cubic(i));
  }
};

}  // namespace ogee::OGEE_BACKEND
