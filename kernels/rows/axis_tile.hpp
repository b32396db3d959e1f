// Rows that lie side by side, `inner` elements from one step along them to the next. Each has a lane to itself.
#pragma once

#include "kernels/backend/row_kernels.hpp"
#include "kernels/rows/tile.hpp"

namespace ogee::OGEE_BACKEND::rows {

// Steps from `step` on, a register for each, of `count` rows.
template <size_t Steps>
struct OnAxis {
  using V = Floats<Steps * lanes>;
  size_t step;
  size_t count;

  template <class T>
  [[nodiscard]] V load(const Strided<T>& array) const {
    if (count == lanes) {
      OGEE_EACH_REGISTER(V, native::load<Register<float>>(array[step + i]));
    }
    OGEE_EACH_REGISTER(V, native::load_first(array[step + i], count));
  }

  void store(const Strided<float>& array, const V& v) const {
#pragma GCC unroll 16
    for (size_t i = 0; i < Steps; ++i) {
      Narrow part;
      part.part[0] = v.part[i];
      store_up_to(array[step + i], part, count);
    }
  }

  [[nodiscard]] static V of(const PerRow& values) { OGEE_EACH_REGISTER(V, values.all().part[0]); }
  [[nodiscard]] static V only(const V& v, float /*filler*/ = 0) { return v; }
};

struct AxisTile {
  Strided<const float> x;
  Strided<const float> dy;
  Strided<float> y;
  size_t count;
  size_t length;

  template <class... Reducers, class Body>
  auto pass(const Body& body) const {
    return walk(body, Reducers()...);
  }

  [[nodiscard]] Narrow load_each(const Strided<const float>& array) const { return load_up_to(array.data, count); }
  void store_each(const Strided<float>& array, const Narrow& values) const { store_up_to(array.data, values, count); }

 private:
  template <class Body, class... Reducers>
  auto walk(const Body& body, Reducers&&... reducers) const {
    size_t step = 0;
    for (; step + Stretch::registers <= length; step += Stretch::registers) {
      body(OnAxis<Stretch::registers>{step, count}, reducers...);
    }
#pragma GCC unroll 1
    for (; step < length; ++step) {
      body(OnAxis<1>{step, count}, reducers...);
    }
    return std::tuple(reducers.value...);
  }
};

template <class Work>
ogee_status for_each_tile(const RowCall call, size_t inner, const Work& work) {
  for (size_t outer = 0; outer < call.rows; ++outer) {
    for (size_t first = 0; first < inner; first += lanes) {
      work(AxisTile{{call.x + outer * call.x_stride + first, inner},
                    {call.dy == nullptr ? nullptr : call.dy + outer * call.dy_stride + first, inner},
                    {call.y + outer * call.y_stride + first, inner},
                    inner - first < lanes ? inner - first : lanes,
                    call.cols});
    }
  }
  return OGEE_OK;
}

}  // namespace ogee::OGEE_BACKEND::rows
