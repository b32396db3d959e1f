// Contiguous rows. Each is reduced to a register, and a transpose then reduces all those registers at once,
// by the same tree for every row. So a row's bits do not depend on its neighbours or its place.
#pragma once

#include "kernels/backend/row_kernels.hpp"
#include "kernels/rows/tile.hpp"

namespace ogee::OGEE_BACKEND::rows {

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

  [[nodiscard]] V of(const PerRow& values) const { return values.lane[row]; }

  [[nodiscard]] V only(const V& v, float filler = 0) const {
    if constexpr (Partial) {
      static constexpr float places[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
      return select(V::load(places) < places[count], v, filler);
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

// Reduces each of the next registers to one lane of the result.
template <class Reducer, size_t Width, size_t Lanes, class R>
R transpose_and_combine(const R* from) {
  if constexpr (Width == Lanes) {
    return *from;
  } else {
    const auto [a, b] = native::exchange<Width>(transpose_and_combine<Reducer, 2 * Width, Lanes>(from),
                                                transpose_and_combine<Reducer, 2 * Width, Lanes>(from + Width));
    return Reducer::combine(a, b);
  }
}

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

  template <class Reducer = void, size_t Count = 1, class Body>
  auto pass(const Body& body) const {
    if constexpr (std::is_void_v<Reducer>) {
      for (size_t row = 0; row < count; ++row) {
        walk(row, body);
      }
    } else {
      return [&]<size_t... K>(std::index_sequence<K...>) {
        using V = decltype(Reducer::value);
        using T = typename V::Element;
        constexpr size_t width = register_lanes<T>;
        Register<T> partial[Count][lanes];
        for (size_t row = 0; row < count; ++row) {
          Reducer reducers[Count];
          walk(row, [&](const auto& at) { body(at, reducers[K]...); });
          ((partial[K][row] = halve_to<width, Reducer>(reducers[K].value).part[0]), ...);
        }
        for (size_t row = count; row < lanes; ++row) {
          ((partial[K][row] = partial[K][0]), ...);
        }
        const auto finish = [](const Register<T>* from) {
          OGEE_EACH_REGISTER(V, transpose_and_combine<Reducer, 1, width>(from + i * width));
        };
        return std::array{finish(partial[K])...};
      }(std::make_index_sequence<Count>());
    }
  }

  // For arrays with one value a row.
  [[nodiscard]] Narrow load_each(const Strided<const float>& array) const {
    if (array.stride == 1) {
      return load_up_to(array.data, count);
    }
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
  template <class Body>
  void walk(size_t row, const Body& body) const {
    const size_t length = lengths[row];
    size_t col = 0;
    for (; col + Block::lanes <= length; col += Block::lanes) {
      body(InRow<Block::lanes>{row, col});
    }
#pragma GCC unroll 1
    for (; col + lanes <= length; col += lanes) {
      body(InRow<lanes>{row, col});
    }
    if (col < length) {
      body(InRow<lanes, true>{row, col, length - col});
    }
  }
};

// A tile's input and output stay in a 32 KB cache from pass to pass, if a single row's can.
constexpr size_t tile_elements = 4096;

// Calls work(tile, its first row).
template <class Work>
ogee_status for_each_tile(const RowCall call, const Work& work) {
  size_t height = lanes;
  while (height > 1 && height * call.cols > tile_elements) {
    height /= 2;
  }
  for (size_t row = 0; row < call.rows; row += height) {
    work(RowTile<>{{call.x + row * call.x_stride, call.x_stride},
                   {call.dy == nullptr ? nullptr : call.dy + row * call.dy_stride, call.dy_stride},
                   {call.y + row * call.y_stride, call.y_stride},
                   call.rows - row < height ? call.rows - row : height,
                   {call.cols}},
         row);
  }
  return OGEE_OK;
}

}  // namespace ogee::OGEE_BACKEND::rows
