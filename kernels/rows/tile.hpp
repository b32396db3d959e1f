// A tile is up to `height` rows. Formulas are written once over two kinds:
// RowTile, whose rows are contiguous, and AxisTile, whose rows lie side by side.
//
// tile.pass<Reducers...>(body) calls body(at, reducers...) all along each row, and returns a tuple with each
// reducer's results, a row to a lane. Work that is done once a row is thus vectorised too. `at` is a place:
//   at.load(array), at.store(array, v)  move the elements there;
//   at.of(per_row)                      spreads each row's value over its elements;
//   at.only(v)                          is v, with 0 or a given filler in lanes past the row's end.
#pragma once

#include <tuple>

#include "kernels/rows/reducers.hpp"
#include "ogee/core.h"

namespace ogee::OGEE_BACKEND::rows {

// Two registers of rows, so that one's long chains of per-row work hide the other's.
constexpr size_t height = 2 * lanes;

// A value for each row of a tile.
using Narrow = Floats<height>;
using Wide = Doubles<height>;

template <class T>
struct Strided {
  T* data;
  size_t stride;

  T* operator[](size_t row) const { return data + row * stride; }
};

// A Narrow kept in memory, from where a load spreads one lane at no cost.
struct PerRow {
  alignas(Narrow) float lane[height];

  // NOLINTNEXTLINE(google-explicit-constructor)
  PerRow(const Narrow& values) { values.store(lane); }
  [[nodiscard]] Narrow all() const { return Narrow::load(lane); }
};

// The place of a Narrow's own lanes.
struct EachRow {
  static Narrow of(const PerRow& values) { return values.all(); }
};

}  // namespace ogee::OGEE_BACKEND::rows
