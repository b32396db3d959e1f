// A tile of any element types, with one copy of each pass's body. It holds rows that lie side by side, a lane to each,
// or else one contiguous row, which is dealt out to all lanes. Every lane then has that row's values.
#pragma once

#include "kernels/rows/any_type.hpp"

namespace ogee::OGEE_BACKEND::rows {

template <class T>
struct AnyTile {
  using Real = T;
  static constexpr bool inlined = false;
  AnyInput x;
  AnyInput dy;
  AnyOutput y;
  size_t count;
  size_t length;
  size_t inner;

  // An f32 exponential is cheap enough to repeat.
  [[nodiscard]] bool y_is_exact() const { return is_f64<Real> && y.type == OGEE_F64; }

  void prefetch_next(const AnyPlace<Real>& /*at*/) const {}

  template <template <class> class... Reducers, class Body>
  // NOLINTNEXTLINE(modernize-use-nodiscard): there may be no reducers
  auto pass(const Body& body) const {
    return walk(body, Reducers<Narrow<Real>>()...);
  }

  [[nodiscard]] Narrow<Real> load_each(AnyInput array) const {
    Real values[run];
    load_few(values, array, count);
    return inner == 1 ? values[0] : Narrow<Real>::load(values);
  }
  void store_each(AnyOutput array, const PerRow<Real>& values) const { store_few(values.lane, array, count); }

  // The rest is for contiguous rows, as in RowTile.
  [[nodiscard]] static Narrow<Real> load_each(const Strided<const Real>& array) { return *array.data; }
  static void store_each(const Strided<Real>& array, const PerRow<Real>& values) { *array.data = values.lane[0]; }

  [[nodiscard]] Narrow<Real> load_x_at(const std::int64_t* cols) const { return load_one<Real>(x.from(*cols)); }
  void store_y_at(const std::int64_t* cols, const PerRow<Real>& values) const { store_each(y.from(*cols), values); }

  [[nodiscard]] size_t cols() const { return length; }
  static void spread(PerRow<Real>& values) { values = Narrow<Real>(values.lane[0]); }

  [[nodiscard]] AnyTile cut_to(const size_t* visible, bool /*any_hidden*/) const {
    __builtin_memset(y.from(*visible).data, 0, (length - *visible) * size_of(y.type));
    return {x, dy, y, 1, *visible, 1};
  }

  [[nodiscard]] AnyTile from_y() const { return {y, dy, y, count, length, inner}; }

 private:
  static constexpr size_t run = height_of<Real>;

  template <class Body, class... Reducers>
  // NOLINTNEXTLINE(modernize-use-nodiscard): there may be no reducers
  auto walk(const Body& body, Reducers&&... reducers) const {
    const bool one_row = inner == 1;
    using Place = AnyPlace<Real>;
    Place place = one_row ? Place{0, length} : Place{0, length * run, inner, count};
    if (place.width < run) {
      // Idle lanes may as well read the elements that follow, until those run out.
      place.readable += (run / inner + 1) * run;
    }
#pragma GCC unroll 1
    for (; static_cast<std::ptrdiff_t>(place.left) > 0;
         place.left -= Place::V::lanes, place.at += Place::runs * place.gap) {
      body(place, reducers...);
    }
    return std::tuple((one_row ? across<run, Reducers>(reducers.value) : reducers.value)...);
  }
};

// Calls work(call, tile, its row of the call).
template <class Real>
[[gnu::noinline, gnu::flatten]] ogee_status for_each_any_tile(const RowCall& call,
                                                              void (*work)(const RowCall&, const AnyTile<Real>&,
                                                                           size_t)) {
  asm("" : "+r"(work));  // or g++ makes a copy of this function for each
  constexpr size_t most = height_of<Real>;
  for (size_t outer = 0; outer < call.rows; ++outer) {
    for (size_t first = 0; first < call.inner; first += most) {
      work(call,
           AnyTile<Real>{AnyInput{call.x, call.input_type}.from(outer * call.x_stride + first),
                         AnyInput{call.dy, call.input_type}.from(outer * call.dy_stride + first),
                         AnyOutput{call.y, call.output_type}.from(outer * call.y_stride + first),
                         call.inner - first < most ? call.inner - first : most, call.cols, call.inner},
           outer);
    }
  }
  return OGEE_OK;
}

}  // namespace ogee::OGEE_BACKEND::rows
