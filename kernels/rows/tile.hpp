// A tile is up to `height` rows. Formulas are written once over three kinds: for f32, RowTile, whose rows are
// contiguous, and AxisTile, whose rows lie side by side; and AnyTile, which takes both layouts and every type.
//
// tile.pass<Reducers...>(body) calls body(at, reducers...) all along each row, and returns a tuple with each
// reducer's results, a row to a lane. Work that is done once a row is thus vectorised too. `at` is a place:
//   at.load(array), at.store(array, v)  move the elements there;
//   at.of(per_row)                      spreads each row's value over its elements;
//   at.only(v)                          is v, with 0 or a given filler in lanes past the row's end.
#pragma once

#include <tuple>

#include "kernels/backend/row_kernels.hpp"
#include "kernels/rows/reducers.hpp"

namespace ogee::OGEE_BACKEND::rows {

// Two registers of rows, so that one's long chains of per-row work hide the other's.
template <class Real>
constexpr size_t height_of = 2 * register_lanes<Real>;
constexpr size_t height = height_of<float>;

// A value for each row of a tile, and the same with more precision.
template <class Real>
using Narrow = Vec<Real, height_of<Real>>;
template <class Real>
using Wide = decltype(widen(Narrow<Real>()));

template <class T>
struct Strided {
  T* data;
  size_t stride;

  T* operator[](size_t row) const { return data + row * stride; }
};

// The rows of a checked call's array, from one of its elements on. Null stays null.
template <class T, class Void>
Strided<T> strided(Void* array, size_t from, size_t stride) {
  return {static_cast<T*>(array) + (array == nullptr ? 0 : from), stride};
}

// Rows of any type, each at its own offset in elements.
struct Scattered {
  const void* data;
  ogee_type type;
  const size_t* offset;
};

// A Narrow kept in memory, from where a load spreads one lane at no cost.
template <class Real>
struct PerRow {
  alignas(Narrow<Real>) Real lane[height_of<Real>];

  // NOLINTNEXTLINE(google-explicit-constructor)
  PerRow(const Vec<Real, height_of<Real>>& values) { values.store(lane); }
  [[nodiscard]] Narrow<Real> all() const { return Narrow<Real>::load(lane); }
};

// The place of a Narrow's own lanes.
struct EachRow {
  template <class Real>
  static Narrow<Real> of(const PerRow<Real>& values) {
    return values.all();
  }
};

// A Twofold that has crossed a call, with its low part a known fact again.
template <class W>
W settled(const W& x) {
  if constexpr (grade<W> == Grade::twofold) {
    return {x.high, x.low};
  } else {
    return x;
  }
}

template <class Tile, class Step>
[[gnu::noinline, gnu::flatten]] auto out_of_line(const Tile& tile, const Step step) {
  return step(Tile(tile));  // no store can change a copy
}

// step(tile), from one copy of its code that all formulas share, unless the tile is too small to pay for a call.
template <class Tile, class Step>
auto shared(const Tile& tile, const Step& step) {
  if constexpr (Tile::inlined) {
    return step(tile);
  } else {
    return out_of_line(tile, step);
  }
}

// A source gives the values at a place of a tile.
struct FromX {
  auto operator()(const auto& tile, const auto& at) const { return at.load(tile.x); }
};

// A later pass finds a source's values in y if y can hold them unrounded, and otherwise computes them again.
template <class Tile, class At, class V>
V keep(const Tile& tile, const At& at, const V& v) {
  if (tile.y_is_exact()) {
    at.store(tile.y, v);
  }
  return v;
}

template <class Source>
auto keeping(const Source source) {
  return [source](const auto& tile, const auto& at) { return keep(tile, at, source(tile, at)); };
}

template <class Source>
auto kept(const Source source) {
  return [source](const auto& tile, const auto& at) { return tile.y_is_exact() ? at.load(tile.y) : source(tile, at); };
}

}  // namespace ogee::OGEE_BACKEND::rows
