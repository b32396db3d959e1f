// Short rows are transposed, so that each has a lane to itself: no lane is wasted and nothing is reduced across.
#pragma once

#include "kernels/rows/axis_tile.hpp"
#include "kernels/rows/row_tile.hpp"

namespace ogee::OGEE_BACKEND::rows {

constexpr size_t longest_short_row = 16;

template <size_t Width = lanes / 2>
void transpose(OneRegister (&square)[lanes]) {
  if constexpr (Width != 0) {
#pragma GCC unroll 16
    for (size_t i = 0; i < lanes; ++i) {
      if ((i & Width) == 0) {
        const auto [a, b] = native::exchange<Width>(square[i].part[0], square[i + Width].part[0]);
        square[i].part[0] = a;
        square[i + Width].part[0] = b;
      }
    }
    transpose<Width / 2>(square);
  }
}

// Transposes the squares that cover a tile. `get` and `put` take a square's first row and column, and a register's
// place in the square.
template <class Get, class Put>
void transpose_squares(size_t count, size_t cols, const Get& get, const Put& put) {
  for (size_t row = 0; row < count; row += lanes) {
    for (size_t col = 0; col < cols; col += lanes) {
      OneRegister square[lanes];
#pragma GCC unroll 16
      for (size_t i = 0; i < lanes; ++i) {
        square[i] = get(row, col, i);
      }
      transpose(square);
#pragma GCC unroll 16
      for (size_t i = 0; i < lanes; ++i) {
        put(row, col, i, square[i]);
      }
    }
  }
}

// Missing rows repeat the first, or are 0.
[[gnu::noinline, gnu::flatten]] inline void lay_side_by_side(const Strided<const float> x, size_t count, size_t cols,
                                                             float* columns) {
  transpose_squares(
      count, cols,
      [&](size_t row, size_t col, size_t i) { return load_up_to(x[row + i < count ? row + i : 0] + col, cols - col); },
      [&](size_t row, size_t col, size_t i, const OneRegister& v) { v.store(columns + (col + i) * height + row); });
  for (size_t col = 0; col < cols && count <= lanes; ++col) {
    OneRegister(0).store(columns + col * height + lanes);
  }
}

[[gnu::noinline, gnu::flatten]] inline void lay_in_rows(const float* columns, size_t count, size_t cols,
                                                        const Strided<float> y) {
  transpose_squares(
      count, cols,
      [&](size_t row, size_t col, size_t i) { return OneRegister::load(columns + (col + i) * height + row); },
      [&](size_t row, size_t col, size_t i, const OneRegister& v) {
        if (row + i < count) {
          store_up_to(y[row + i] + col, v, cols - col);
        }
      });
}

// For a formula from x to a y of the same shape.
template <class Formula>
void run_transposed(const RowTile<true>& tile) {
  alignas(Narrow<float>) float columns[longest_short_row * height];
  lay_side_by_side(tile.x, tile.count, tile.cols(), columns);
  Formula::run(AxisTile<true>{{columns, height}, {}, {columns, height}, height, tile.cols()});
  lay_in_rows(columns, tile.count, tile.cols(), tile.y);
}

}  // namespace ogee::OGEE_BACKEND::rows
