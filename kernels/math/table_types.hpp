// The layouts of the generated tables in kernels/tables.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ogee::tables {

// Cuts [0, limit] into intervals, in one of two ways:
//  - With bits = 0, t lies in the interval that t (slope + bend t) rounds to. A negative bend crowds
//    them near 0, where most functions curve most.
//  - Otherwise the exponent and first `bits` fraction bits of slope t + offset name the interval, so
//    the intervals double in width with each binade.
// Multiplications are what limit the kernels, and a slope that is a power of two takes none.
struct Grid {
  float limit;
  float slope;
  float bend;
  float offset;
  int bits;
};

// What a piece is a polynomial of: t itself, or for less rounding t minus a point of its interval, which
// follows from the grid or stands in the table.
enum class Origin : std::uint8_t { zero, grid, table };

template <std::size_t Size>
struct alignas(Size * sizeof(float)) Column {
  float entries[Size];
};

// One polynomial for each interval, small enough to look up in registers.
template <std::size_t Size, std::size_t Degree>
struct Piecewise {
  Grid grid;
  Origin origin;
  Column<Size> centre;
  Column<Size> coefficient[Degree + 1];
};

// 2^64 f(t) = height 2^(r (slope + r curve(r))), with r as in a Piecewise: a piecewise polynomial in the
// exponent, for an f that falls by many binades. The height allows for the gain of the table of powers.
// `power` is (2^z - 1) / z, for the z that are left over.
template <std::size_t Size>
struct Decay {
  Piecewise<Size, 2> curve;
  Column<Size> slope;
  Column<Size> height;
  std::array<float, 3> power;
};

// high + low, to twice the bits of a double.
struct Constant {
  double high;
  double low;
};

// A polynomial in f64, whose first few coefficients have a second part.
template <std::size_t Count, std::size_t Twofold>
struct Series {
  std::array<double, Count> high;
  std::array<double, Twofold> low;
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
