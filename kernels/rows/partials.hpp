// Each row of a tile is reduced to a register, and a transpose then reduces all those registers at once, by the
// same tree for every row. So a row's bits do not depend on its neighbours or its place.
#pragma once

#include "kernels/rows/tile.hpp"

namespace ogee::OGEE_BACKEND::rows {

// What a reducer has gathered from each row, in a register.
template <class Reducer>
class Partials {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): that would zero the registers
  Partials() {}

  void set(size_t row, const Reducer& reducer) { of_row_[row] = register_of(reducer); }
  void merge(size_t row, const Reducer& reducer) {
    of_row_[row] = Reducer::combine(of_row_[row], register_of(reducer));
  }

  // Lanes past `count` hold harmless values.
  auto finish(size_t count) {
    alignas(R) T totals[height];
    Vec<T, height>(1).store(totals);
    transpose_into(totals, count);
    return Vec<T, height>::load(totals);
  }

 private:
  using T = typename decltype(Reducer::value)::Element;
  using R = Register<T>;
  static constexpr size_t width = register_lanes<T>;

  static R register_of(const Reducer& reducer) { return halve_to<width, Reducer>(reducer.value).part[0]; }

  void transpose_into(T* totals, size_t count) {
#pragma GCC unroll 1
    for (size_t row = count; row % width != 0; ++row) {
      of_row_[row] = of_row_[0];
    }
#pragma GCC unroll 1
    for (size_t first = 0; first < count; first += width) {
      native::store(totals + first, transposed<1>(first));
    }
  }

  // Rows `Step` apart from `first` on, each reduced to Step lanes.
  template <size_t Step>
  [[nodiscard]] R transposed(size_t first) const {
    if constexpr (Step == width) {
      return of_row_[first];
    } else {
      const auto [a, b] = native::exchange<Step>(transposed<2 * Step>(first), transposed<2 * Step>(first + Step));
      return Reducer::combine(a, b);
    }
  }

  R of_row_[height];
};

}  // namespace ogee::OGEE_BACKEND::rows
