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

// Fills two registers' worth of memory from `count` bytes and then zeros.
template <class R = OneRegister>
void copy_in(std::byte* buffer, const void* from, size_t count) {
  if constexpr (native::has_byte_masks) {
    // A load would wait for memcpy's narrower stores.
    const size_t first = count < sizeof(R) ? count : sizeof(R);
    const auto zero = R(0).part[0];
    const Register<float> parts[] = {native::load_bytes(from, first, zero),
                                     native::load_bytes(static_cast<const char*>(from) + first, count - first, zero)};
    std::memcpy(buffer, parts, sizeof parts);
  } else {
    std::memset(buffer, 0, 2 * sizeof(Register<double>));
    asm("" : "+r"(count));  // or g++ picks a slow string instruction
    std::memcpy(buffer, from, count);
  }
}

// The slow ways, for up to a Narrow of elements. The other lanes load as 0.
template <class Real>
[[gnu::noinline, gnu::flatten]] void load_few(Real* values, AnyInput array, size_t count) {
  alignas(Narrow<Real>) std::byte raw[sizeof(Narrow<double>)];
  copy_in(raw, array.data, count * size_of(array.type));
  with_elements<Real>(array.type, raw, [&](const auto* from) { load_as<Narrow<Real>>(from).store(values); });
}

template <class Real>
[[gnu::noinline, gnu::flatten]] void store_few(const Real* values, AnyOutput array, size_t count) {
  alignas(Narrow<Real>) std::byte raw[sizeof(Narrow<Real>)];
  with_elements<Real>(array.type, raw, [&]<class T>(T* to) {
    store_as(to, repeated < sizeof(T) == 2 ? height : height_of < Real >> (storable<T>(Narrow<Real>::load(values))));
  });
  copy_out(array.data, raw, count * size_of(array.type));
}

template <class Real>
Real load_one(AnyInput array) {
  Real values[height_of<Real>];
  load_few(values, array, 1);
  return values[0];
}

// Runs of `width` elements, `gap` apart from `at` on, each in `run` lanes. Only the first `left` lanes lie inside the
// arrays. The portable back end takes one run at a time, to stay small, and the others two.
template <class Real>
struct AnyPlace {
  static constexpr size_t run = height_of<Real>;
  static constexpr size_t runs = lanes > 1 ? 2 : 1;
  using V = Vec<Real, runs * run>;
  size_t at;
  size_t left;
  size_t gap = run;
  size_t width = run;
  size_t readable = V::lanes;  // the least `left` at which whole runs may be read

  [[nodiscard]] V load(AnyInput array) const {
    if (left >= readable && is_quick(array.type)) [[likely]] {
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
    if (left >= V::lanes && width == run && is_quick(array.type)) [[likely]] {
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

  static bool is_quick(ogee_type type) { return converts_inline || type == type_of<Real>; }

  template <class T>
  V load_runs(const void* array) const {
    const T* const from = static_cast<const T*>(array) + at;
    const Narrow<Real> both[] = {load_as<Narrow<Real>>(from), load_as<Narrow<Real>>(from + (runs - 1) * gap)};
    OGEE_EACH_REGISTER(V, both[i / 2].part[i % 2]);
  }

  template <class T>
  void store_runs(void* array, const V& v) const {
    T* const to = static_cast<T*>(array) + at;
    if constexpr (runs == 1) {
      store_as(to, storable<T>(v));
    } else {
      store_as(to, storable<T>(side<0>(v)));
      store_as(to + gap, storable<T>(side<1>(v)));
    }
  }

  // These take the place by its members, so that the loops can keep it in registers.
  [[gnu::noinline]] static void load_slowly(Real* values, AnyInput array, size_t at, size_t left, size_t gap,
                                            size_t width) {
    for (size_t lane = 0; lane < V::lanes; lane += run, at += gap) {
      if (lane < left) {
        load_few(values + lane, array.from(at), left - lane < width ? left - lane : width);
      } else {
        Narrow<Real>(0).store(values + lane);
      }
    }
  }

  [[gnu::noinline]] static void store_slowly(const Real* values, AnyOutput array, size_t at, size_t left, size_t gap,
                                             size_t width) {
    for (size_t lane = 0; lane < V::lanes && lane < left; lane += run, at += gap) {
      store_few(values + lane, array.from(at), left - lane < width ? left - lane : width);
    }
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
