// Tiles of contiguous rows.
#pragma once

#include "kernels/backend/row_kernels.hpp"
#include "kernels/rows/partials.hpp"

namespace ogee::OGEE_BACKEND::rows {

constexpr float lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// Lanes elements of a row from `col` on, or if Partial only `count` of them.
template <size_t Lanes, bool Partial = false>
struct InRow {
  using V = Floats<Lanes>;
  size_t row;
  size_t col;
  size_t count = Lanes;

  template <class Array>
  [[nodiscard]] V load(const Array& array) const {
    OGEE_EACH_REGISTER(V, load_register(array[row] + col + i * lanes));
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

  [[nodiscard]] V of(const PerRow& values) const { return values.lane[row]; }

  [[nodiscard]] V only(const V& v, float filler = 0) const {
    if constexpr (Partial) {
      const auto inside = V::load(lane_numbers) < lane_numbers[count];
      return filler == 0 ? where(inside, v) : select(inside, v, filler);
    } else {
      return v;
    }
  }

 private:
  [[nodiscard]] Register<float> load_register(const float* from) const {
    return Partial ? native::load_first(from, count) : native::load<Register<float>>(from);
  }
  [[nodiscard]] Register<float> load_register(const std::uint16_t* from) const {
    return Partial ? native::load_first_f16(from, count) : native::load_f16(from);
  }
};

struct SameLength {
  size_t cols;

  size_t operator[](size_t /*row*/) const { return cols; }
};

template <class Lengths = SameLength>
struct RowTile {
  Strided<const float> x;
  Strided<const float> dy;
  Strided<float> y;
  size_t count;
  Lengths lengths;
  bool prefetching;

  template <template <size_t> class... Reducers, class Body>
  // NOLINTNEXTLINE(modernize-use-nodiscard): there may be no reducers
  auto pass(const Body& body) const {
    return walk(body, Partials<Reducers<lanes>>()...);
  }

  // Fetches the same place of the next tile, so that memory works during the pass that does the arithmetic.
  template <size_t Lanes, bool Partial>
  [[gnu::always_inline]] void prefetch_next(const InRow<Lanes, Partial>& at) const {
    if (prefetching) {
      at.prefetch(x, count);
      at.prefetch(y, count);
    }
  }

  // For arrays with one value a row.
  [[nodiscard]] Narrow load_each(const Strided<const float>& array) const {
    PerRow values = Narrow(0);
    for (size_t row = 0; row < count; ++row) {
      values.lane[row] = *array[row];
    }
    return values.all();
  }

  void store_each(const Strided<float>& array, const PerRow& values) const {
    for (size_t row = 0; row < count; ++row) {
      *array[row] = values.lane[row];
    }
  }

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
template <class Work>
ogee_status for_each_tile(const RowCall call, const Work& work) {
  size_t most = height;
  while (most > 1 && most * call.cols > tile_elements) {
    most /= 2;
  }
  const bool prefetching = call.rows * call.cols >= prefetch_from && call.cols <= 2 * tile_elements;
  for (size_t row = 0; row < call.rows; row += most) {
    work(RowTile<>{{call.x + row * call.x_stride, call.x_stride},
                   {call.dy == nullptr ? nullptr : call.dy + row * call.dy_stride, call.dy_stride},
                   {call.y + row * call.y_stride, call.y_stride},
                   call.rows - row < most ? call.rows - row : most,
                   {call.cols},
                   prefetching},
         row);
  }
  return OGEE_OK;
}

}  // namespace ogee::OGEE_BACKEND::rows
