// Tiles of contiguous rows.
#pragma once

#include "kernels/rows/any_type.hpp"
#include "kernels/rows/partials.hpp"

namespace ogee::OGEE_BACKEND::rows {

// What the main loops take at once. Fewer registers leave exp's long chain exposed, even on AVX2.
using Stretch = Floats<4 * lanes>;

// Lanes elements of a row from `col` on, or if Partial only `count` of them.
template <size_t Lanes, bool Partial = false>
struct InRow {
  using V = Floats<Lanes>;
  size_t row;
  size_t col;
  size_t count = Lanes;

  template <class T>
  [[nodiscard]] V load(const Strided<T>& array) const {
    return load_from(array[row]);
  }

  [[nodiscard]] V load(const Scattered& array) const {
    const size_t offset = array.offset[row];
    if (array.type == OGEE_F32) {
      return load_from(static_cast<const float*>(array.data) + offset);
    }
    return array.type == OGEE_F16 ? load_from(static_cast<const F16*>(array.data) + offset)
                                  : load_from(static_cast<const Bf16*>(array.data) + offset);
  }

  void store(const Strided<float>& array, const V& v) const {
    if constexpr (Partial) {
      native::store_first(array[row] + col, v.part[0], count);
    } else {
      v.store(array[row] + col);
    }
  }

  // The place `rows` further down may lie past the array, so its address is an integer. A prefetch never faults.
  // Unless inlined early, g++ takes these functions for empty and drops their calls.
  template <class T>
  [[gnu::always_inline]] void prefetch(const Strided<T>& array, size_t rows) const {
    const auto address = reinterpret_cast<std::uintptr_t>(array[row]) + (rows * array.stride + col) * sizeof(T);
#pragma GCC unroll 4
    for (size_t line = 0; line < Lanes * sizeof(T) / 64; ++line) {
      __builtin_prefetch(reinterpret_cast<const void*>(address + line * 64));  // NOLINT(performance-no-int-to-ptr)
    }
  }

  [[nodiscard]] V of(const PerRow<float>& values) const { return values.lane[row]; }

  [[nodiscard]] V only(const V& v, float filler = 0) const { return Partial ? first_lanes_of(v, count, filler) : v; }

 private:
  template <class T>
  [[nodiscard]] V load_from(const T* start) const {
    if constexpr (!Partial) {
      return load_as<V>(start + col);
    } else if constexpr (std::is_same_v<T, float>) {
      OGEE_EACH_REGISTER(V, native::load_first(start + col, count));
    } else if constexpr (std::is_same_v<T, F16>) {
      OGEE_EACH_REGISTER(V, native::load_first_f16(&start[col].bits, count));
    } else {
      float values[height];
      load_few(values, {start + col, OGEE_BF16}, count);
      return V::load(values);
    }
  }
};

struct SameLength {
  size_t cols;

  size_t operator[](size_t /*row*/) const { return cols; }
};

template <bool Inlined, class Lengths = SameLength>
struct RowTile {
  using Real = float;
  static constexpr bool inlined = Inlined;
  Strided<const float> x;
  Strided<const float> dy;
  Strided<float> y;
  size_t count;
  Lengths lengths;
  bool prefetching;
  Strided<const float> ahead = x;  // the input to prefetch

  static constexpr bool y_is_exact() { return true; }

  template <template <class> class... Reducers, class Body>
  // NOLINTNEXTLINE(modernize-use-nodiscard): there may be no reducers
  auto pass(const Body& body) const {
    return walk(body, Partials<Reducers<OneRegister>>()...);
  }

  // Fetches the same place of the next tile, so that memory works during the pass that does the arithmetic.
  template <size_t Lanes, bool Partial>
  [[gnu::always_inline]] void prefetch_next(const InRow<Lanes, Partial>& at) const {
    if (prefetching) {
      at.prefetch(ahead, count);
      at.prefetch(y, count);
    }
  }

  // For arrays with one value a row.
  [[nodiscard]] Narrow<float> load_each(const Strided<const float>& array) const {
    PerRow values = Narrow<float>(0);
    for (size_t row = 0; row < count; ++row) {
      values.lane[row] = *array[row];
    }
    return values.all();
  }

  void store_each(const Strided<float>& array, const PerRow<float>& values) const {
    for (size_t row = 0; row < count; ++row) {
      *array[row] = values.lane[row];
    }
  }

  // For one element of each row.
  [[nodiscard]] Narrow<float> load_x_at(const std::int64_t* cols) const {
    PerRow values = Narrow<float>(0);
    for (size_t row = 0; row < count; ++row) {
      values.lane[row] = x[row][cols[row]];
    }
    return values.all();
  }

  void store_y_at(const std::int64_t* cols, const PerRow<float>& values) const {
    for (size_t row = 0; row < count; ++row) {
      y[row][cols[row]] = values.lane[row];
    }
  }

  [[nodiscard]] size_t cols() const { return lengths.cols; }

  // Finishes values of which the first `count` lanes were set one by one.
  static void spread(PerRow<float>& /*values*/) {}

  // The visible start of each row. The rest of y becomes 0.
  [[nodiscard]] RowTile<true, const size_t*> cut_to(const size_t* visible, bool any_hidden) const {
    for (size_t row = 0; row < count && any_hidden; ++row) {
      if (visible[row] < lengths[row]) {
        __builtin_memset(y[row] + visible[row], 0, (lengths[row] - visible[row]) * sizeof(float));
      }
    }
    return {x, dy, y, count, visible, prefetching};
  }

  // The same rows, with y for their x.
  [[nodiscard]] RowTile from_y() const { return {{y.data, y.stride}, dy, y, count, lengths, prefetching, ahead}; }

 private:
  template <class Body, class... Reducers>
  // NOLINTNEXTLINE(modernize-use-nodiscard): there may be no reducers
  auto walk(const Body& body, Partials<Reducers>&&... partials) const {
#pragma GCC unroll 1
    for (size_t row = 0; row < count; ++row) {
      [&](Reducers&&... reducers) {
        const size_t length = lengths[row];
        size_t col = 0;
        for (; col + Stretch::lanes <= length; col += Stretch::lanes) {
          body(InRow<Stretch::lanes>{row, col}, reducers...);
        }
#pragma GCC unroll 1
        for (; col + lanes <= length; col += lanes) {
          body(InRow<lanes>{row, col}, reducers...);
        }
        (partials.set(row, reducers), ...);
      }(Reducers()...);
    }
    // A load waits for an earlier partial store even where only unused lanes overlap. So the rows' ends come
    // last, and neighbours far apart.
#pragma GCC unroll 1
    for (size_t start = 0; start < 4; ++start) {
#pragma GCC unroll 1
      for (size_t row = start; row < count; row += 4) {
        if (const size_t rest = lengths[row] % lanes; rest != 0) {
          [&](Reducers&&... reducers) {
            body(InRow<lanes, true>{row, lengths[row] - rest, rest}, reducers...);
            (partials.merge(row, reducers), ...);
          }(Reducers()...);
        }
      }
    }
    return std::tuple(partials.finish(count)...);
  }
};

// A tile's input and output stay in a 32 KB cache from pass to pass, if a single row's can.
constexpr size_t tile_elements = 4096;
// Smaller calls are likely in cache already, and there prefetches only cost time.
constexpr size_t prefetch_from = size_t{1} << 18;

// Calls work(tile, its first row).
template <bool Inlined, class Work>
ogee_status for_each_row_tile(const RowCall call, const Work& work) {
  size_t most = height;
  while (most > 1 && most * call.cols > tile_elements) {
    most /= 2;
  }
  const bool prefetching = call.rows * call.cols >= prefetch_from && call.cols <= 2 * tile_elements;
  for (size_t row = 0; row < call.rows; row += most) {
    work(RowTile<Inlined>{strided<const float>(call.x, row * call.x_stride, call.x_stride),
                          strided<const float>(call.dy, row * call.dy_stride, call.dy_stride),
                          strided<float>(call.y, row * call.y_stride, call.y_stride),
                          call.rows - row < most ? call.rows - row : most,
                          {call.cols},
                          prefetching},
         row);
  }
  return OGEE_OK;
}

}  // namespace ogee::OGEE_BACKEND::rows
