// Rows that lie side by side, `inner` elements from one step along them to the next. Each has a lane to itself.
#pragma once

#include "kernels/rows/tile.hpp"

namespace ogee::OGEE_BACKEND::rows {

// Steps steps along `count` rows, from `step` on.
template <size_t Steps>
struct OnAxis {
  using V = Floats<Steps * height>;
  size_t step;
  size_t count;

  template <class T>
  [[nodiscard]] V load(const Strided<T>& array) const {
    OGEE_EACH_REGISTER(V, load_up_to(address(array, i), rows_in(i)).part[0]);
  }

  void store(const Strided<float>& array, const V& v) const {
#pragma GCC unroll 16
    for (size_t i = 0; i < V::registers; ++i) {
      OneRegister one;
      one.part[0] = v.part[i];
      store_up_to(address(array, i), one, rows_in(i));
    }
  }

  [[nodiscard]] static V of(const PerRow<float>& values) { return repeated<V::lanes>(values.all()); }
  [[nodiscard]] static V only(const V& v, float /*filler*/ = 0) { return v; }

 private:
  // Registers alternate between the first and the second half of the rows.
  [[nodiscard]] size_t first_row(size_t i) const { return i % 2 * (count < lanes ? count : lanes); }
  [[nodiscard]] size_t rows_in(size_t i) const { return count - first_row(i); }
  template <class T>
  [[nodiscard]] T* address(const Strided<T>& array, size_t i) const {
    return array[step + i / 2] + first_row(i);
  }
};

template <bool Inlined>
struct AxisTile {
  using Real = float;
  static constexpr bool inlined = Inlined;
  Strided<const float> x;
  Strided<const float> dy;
  Strided<float> y;
  size_t count;
  size_t length;

  static constexpr bool y_is_exact() { return true; }

  template <class At>
  void prefetch_next(const At& /*at*/) const {}

  template <template <class> class... Reducers, class Body>
  // NOLINTNEXTLINE(modernize-use-nodiscard): there may be no reducers
  auto pass(const Body& body) const {
    return walk(body, Reducers<Narrow<float>>()...);
  }

  [[nodiscard]] Narrow<float> load_each(const Strided<const float>& array) const {
    return OnAxis<1>{0, count}.load(array);
  }
  void store_each(const Strided<float>& array, const Narrow<float>& values) const {
    OnAxis<1>{0, count}.store(array, values);
  }

 private:
  template <class Body, class... Reducers>
  // NOLINTNEXTLINE(modernize-use-nodiscard): there may be no reducers
  auto walk(const Body& body, Reducers&&... reducers) const {
    size_t step = 0;
    for (; step + 2 <= length; step += 2) {
      body(OnAxis<2>{step, count}, reducers...);
    }
    if (step < length) {
      body(OnAxis<1>{step, count}, reducers...);
    }
    return std::tuple(reducers.value...);
  }
};

// Calls work(tile, its row of the call).
template <bool Inlined, class Work>
ogee_status for_each_axis_tile(const RowCall call, const Work& work) {
  for (size_t outer = 0; outer < call.rows; ++outer) {
    for (size_t first = 0; first < call.inner; first += height) {
      work(AxisTile<Inlined>{strided<const float>(call.x, outer * call.x_stride + first, call.inner),
                             strided<const float>(call.dy, outer * call.dy_stride + first, call.inner),
                             strided<float>(call.y, outer * call.y_stride + first, call.inner),
                             call.inner - first < height ? call.inner - first : height, call.cols},
           outer);
    }
  }
  return OGEE_OK;
}

}  // namespace ogee::OGEE_BACKEND::rows
