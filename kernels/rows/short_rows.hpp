// Short rows are transposed, so that each has a lane to itself: no lane is wasted and nothing is reduced across.
#pragma once

#include "kernels/rows/axis_tile.hpp"
#include "kernels/rows/row_tile.hpp"

namespace ogee::OGEE_BACKEND::rows {

constexpr size_t longest_short_row = lanes == 1 ? 0 : 16;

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

// For a formula from x to a y of the same shape.
template <class Formula>
void run_transposed(const RowTile<>& tile) {
  const size_t cols = tile.lengths.cols;
  alignas(Narrow) float columns[16 * height];
  OneRegister square[lanes];
  for (size_t first = 0; first < height; first += lanes) {
    for (size_t col = 0; col < cols; col += lanes) {
#pragma GCC unroll 16
      for (size_t i = 0; i < lanes; ++i) {
        square[i] = load_up_to(tile.x[first + i < tile.count ? first + i : 0] + col, cols - col);
      }
      transpose(square);
#pragma GCC unroll 16
      for (size_t i = 0; i < lanes; ++i) {
        square[i].store(&columns[(col + i) * height + first]);
      }
    }
  }
  Formula::run(AxisTile{{columns, height}, {}, {columns, height}, height, cols});
  for (size_t first = 0; first < height; first += lanes) {
    for (size_t col = 0; col < cols; col += lanes) {
#pragma GCC unroll 16
      for (size_t i = 0; i < lanes; ++i) {
        square[i] = OneRegister::load(&columns[(col + i) * height + first]);
      }
      transpose(square);
#pragma GCC unroll 16
      for (size_t i = 0; i < lanes; ++i) {
        if (first + i < tile.count) {
          store_up_to(tile.y[first + i] + col, square[i], cols - col);
        }
      }
    }
  }
}

}  // namespace ogee::OGEE_BACKEND::rows
