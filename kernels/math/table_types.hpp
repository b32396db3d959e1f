// The layouts of the generated tables in kernels/tables.
#pragma once

#include <array>
#include <cstddef>

namespace ogee::tables {

// Cuts [0, limit] into intervals: t lies in the one that t (slope + bend t) rounds to. A negative bend
// crowds them near 0, where most functions curve most.
struct Grid {
  float limit;
  float slope;
  float bend;
};

template <std::size_t Size>
struct alignas(Size * sizeof(float)) Column {
  float entries[Size];
};

// One polynomial for each interval, small enough to look up in registers. It is a polynomial of t
// itself, or of t - centre where the table gives centres.
template <std::size_t Size, std::size_t Degree>
struct Piecewise {
  Grid grid;
  Column<Size> centre;
  Column<Size> coefficient[Degree + 1];
};

// 2^Bias f(t) = height 2^(r (slope + r (curve0 + r (curve1 + r curve2)))) with r = t - centre: a piecewise
// polynomial in the exponent, for an f that falls by many binades. 2^z - 1 = z power(z) for small z.
template <std::size_t Size, int Bias>
struct Decay {
  static constexpr int bias = Bias;
  Grid grid;
  Column<Size> centre;
  Column<Size> height;
  Column<Size> slope;
  Column<Size> curve[3];
  std::array<float, 3> power;
};

struct alignas(16) Cubic {
  float coefficient[4];
};

// f(t) = scale row[i](t - i width), for the nearest i. The last row is the limit of f.
template <std::size_t Rows>
struct Cubics {
  float width;
  float scale;
  Cubic row[Rows];
};

}  // namespace ogee::tables
