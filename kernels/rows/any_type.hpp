// Loads and stores of elements whose type is data. The tests on it cost little, as they always go the same way.
#pragma once

#include "kernels/loops/map_blocks.hpp"
#include "kernels/rows/tile.hpp"

namespace ogee::OGEE_BACKEND::rows {

template <class Real>
constexpr ogee_type type_of = is_f64<Real> ? OGEE_F64 : OGEE_F32;

// In f32 lanes the type is never f64.
template <class Void>
struct AnyArray {
  using Byte = std::conditional_t<std::is_const_v<Void>, const std::byte, std::byte>;
  Void* data;
  ogee_type type;

  [[nodiscard]] AnyArray from(size_t index) const {
    return {static_cast<Byte*>(data) + (data == nullptr ? 0 : index * size_of(type)), type};
  }
  // NOLINTNEXTLINE(google-explicit-constructor)
  operator AnyArray<const void>() const
    requires(!std::is_const_v<Void>)
  {
    return {data, type};
  }
};
using AnyInput = AnyArray<const void>;
using AnyOutput = AnyArray<void>;

// Calls visit with `data` as a pointer to its elements.
template <class Real>
void with_elements(ogee_type type, void* data, const auto& visit) {
  if (is_f64<Real> && type == OGEE_F64) {
    visit(static_cast<Real*>(data));
  } else if (type == OGEE_F32) {
    visit(static_cast<float*>(data));
  } else if (type == OGEE_F16) {
    visit(static_cast<F16*>(data));
  } else {
    visit(static_cast<Bf16*>(data));
  }
}

// The slow ways, for up to a Narrow of elements. The other lanes load as 0.
template <class Real>
[[gnu::noinline, gnu::flatten]] void load_few(Real* values, AnyInput array, size_t count) {
  alignas(Narrow<Real>) std::byte raw[sizeof(Narrow<Real>)]{};
  std::memcpy(raw, array.data, count * size_of(array.type));
  with_elements<Real>(array.type, raw, [&](const auto* from) { load_as<Narrow<Real>>(from).store(values); });
}

template <class Real>
[[gnu::noinline, gnu::flatten]] void store_few(const Real* values, AnyOutput array, size_t count) {
  alignas(Narrow<Real>) std::byte raw[sizeof(Narrow<Real>)];
  with_elements<Real>(array.type, raw, [&]<class T>(T* to) {
    store_as(to, repeated < sizeof(T) == 2 ? height : height_of < Real >> (storable<T>(Narrow<Real>::load(values))));
  });
  std::memcpy(array.data, raw, count * size_of(array.type));
}

template <class Real>
Real load_one(AnyInput array) {
  Real values[height_of<Real>];
  load_few(values, array, 1);
  return values[0];
}

// Two runs of `width` elements, at `at` and `gap` further on, each in half of the lanes. Only the first `left` lanes
// lie inside the arrays.
template <class Real>
struct AnyPlace {
  static constexpr size_t half = height_of<Real>;
  using V = Vec<Real, 2 * half>;
  size_t at;
  size_t left;
  size_t gap = half;
  size_t width = half;

  [[nodiscard]] V load(AnyInput array) const {
    if (is_quick(array.type)) [[likely]] {
      if constexpr (converts_inline) {
        if (array.type != OGEE_F32) {
          return array.type == OGEE_BF16 ? load_runs<Bf16>(array.data) : load_runs<F16>(array.data);
        }
      }
      return load_runs<Real>(array.data);
    }
    alignas(V) Real values[V::lanes];
    load_slowly(values, array, at, left, gap, width);
    return V::load(values);
  }

  [[nodiscard]] V load(const Scattered& row) const { return load(AnyInput{row.data, row.type}.from(*row.offset)); }

  void store(AnyOutput array, const V& v) const {
    if (is_quick(array.type)) [[likely]] {
      if constexpr (converts_inline) {
        if (array.type != OGEE_F32) {
          array.type == OGEE_BF16 ? store_runs<Bf16>(array.data, v) : store_runs<F16>(array.data, v);
          return;
        }
      }
      store_runs<Real>(array.data, v);
    } else {
      alignas(V) Real values[V::lanes];
      v.store(values);
      store_slowly(values, array, at, left, gap, width);
    }
  }

  [[nodiscard]] static V of(const PerRow<Real>& values) { return repeated<V::lanes>(values.all()); }

  [[nodiscard]] V only(const V& v, Real filler = 0) const {
    if (left < V::lanes) [[unlikely]] {
      return first_lanes_of(v, left, filler);
    }
    return v;
  }

 private:
  static constexpr bool converts_inline = !is_f64<Real> && lanes > 1;

  [[nodiscard]] bool is_quick(ogee_type type) const {
    return left >= (width == half ? V::lanes : SIZE_MAX) && (converts_inline || type == type_of<Real>);
  }

  template <class T>
  V load_runs(const void* array) const {
    const T* const from = static_cast<const T*>(array) + at;
    const Narrow<Real> runs[] = {load_as<Narrow<Real>>(from), load_as<Narrow<Real>>(from + gap)};
    OGEE_EACH_REGISTER(V, runs[i / 2].part[i % 2]);
  }

  template <class T>
  void store_runs(void* array, const V& v) const {
    store_as(static_cast<T*>(array) + at, storable<T>(side<0>(v)));
    store_as(static_cast<T*>(array) + at + gap, storable<T>(side<1>(v)));
  }

  // These take the place by its members, so that the loops can keep it in registers.
  [[gnu::noinline]] static void load_slowly(Real* values, AnyInput array, size_t at, size_t left, size_t gap,
                                            size_t width) {
    load_few(values, array.from(at), left < width ? left : width);
    if (left > half) {
      load_few(values + half, array.from(at + gap), left - half < width ? left - half : width);
    } else {
      Narrow<Real>(0).store(values + half);
    }
  }

  [[gnu::noinline]] static void store_slowly(const Real* values, AnyOutput array, size_t at, size_t left, size_t gap,
                                             size_t width) {
    store_few(values, array.from(at), left < width ? left : width);
    if (left > half) {
      store_few(values + half, array.from(at + gap), left - half < width ? left - half : width);
    }
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
