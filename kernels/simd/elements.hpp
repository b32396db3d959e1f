// Loads that widen an array's elements to a vector's lanes, and stores that round them back, once.
#pragma once

#include "kernels/simd/simd.hpp"

namespace ogee::OGEE_BACKEND {

struct F16 {
  std::uint16_t bits;
};

struct Bf16 {
  std::uint16_t bits;
};

// bf16 in fewer operations, for element-wise kernels whose results are either inexact or need no rounding. Even
// elements fill one register and odd ones the next, and what happens to land on a tie rounds away from 0.
struct PairedBf16 {
  std::uint16_t bits;
};
using QuickBf16 = std::conditional_t<register_lanes<float> == 1, Bf16, PairedBf16>;

// The type of each suffix, as element::f32.
namespace element {
using f32 = float;
using f64 = double;
using f16 = F16;
using bf16 = Bf16;
}  // namespace element

template <class V, class T>
V load_as(const T* from) {
  if constexpr (std::is_same_v<T, typename V::Element>) {
    return V::load(from);
  } else if constexpr (std::is_same_v<typename V::Element, double>) {
    return widen(load_as<Floats<V::lanes>>(from));
  } else if constexpr (std::is_same_v<T, PairedBf16>) {
    const auto pairs = [from](size_t i) {
      return native::load<Register<std::uint32_t>>(
          reinterpret_cast<const std::uint32_t*>(from + i / 2 * 2 * register_lanes<float>));
    };
    OGEE_EACH_REGISTER(V, native::reinterpret<Register<float>>(
                              i % 2 == 0 ? pairs(i) << 16 : pairs(i) & Register<std::uint32_t>(0xffff0000U)));
  } else {
    constexpr auto load = std::is_same_v<T, F16> ? native::load_f16 : native::load_bf16;
    OGEE_EACH_REGISTER(V, load(&from[i * register_lanes<float>].bits));
  }
}

// x rounded to odd at 14 bits. That fits a float wherever a 16-bit type can tell, and rounds to one as x does.
template <size_t Lanes>
Floats<Lanes> narrow_to_odd(const Doubles<Lanes>& x) {
  constexpr std::uint64_t rest = (std::uint64_t{1} << 39U) - 1;
  return narrow(Doubles<Lanes>::from_bits((((x.bits() & rest) + rest) | x.bits()) & ~rest));
}

// For a 16-bit type, x spans an even number of f32 registers. For bf16 any NaN in it must have come from a bf16 or
// from arithmetic; others go through `storable` first.
template <class T, class V>
void store_as(T* to, const V& x) {
  if constexpr (std::is_same_v<T, typename V::Element>) {
    x.store(to);
  } else if constexpr (std::is_same_v<T, float>) {
    narrow(x).store(to);
  } else if constexpr (std::is_same_v<T, PairedBf16>) {
    const auto rounded = x.bits() + 0x8000U;
#pragma GCC unroll 16
    for (size_t i = 0; i < V::registers; i += 2) {
      native::store(reinterpret_cast<std::uint32_t*>(to + i * register_lanes<float>),
                    (rounded >> 16).part[i] | (rounded & 0xffff0000U).part[i + 1]);
    }
  } else {
    static_assert(V::registers % 2 == 0);
    constexpr auto store = std::is_same_v<T, F16> ? native::store_f16 : native::store_bf16;
#pragma GCC unroll 16
    for (size_t i = 0; i < V::registers; i += 2) {
      store(&to[i * register_lanes<float>].bits, x.part[i], x.part[i + 1]);
    }
  }
}

// Whether some lane may lie halfway between two values of a 16-bit type.
template <class V>
bool any_tie(const V& x, Bf16 /*type*/) {
  const auto least = fold((x.bits() ^ 0x8000U) << 16, [](const auto& a, const auto& b) { return native::min(a, b); });
  return native::any(least == decltype(least)(0));
}

// Adding the least normal f16 moves the ties of subnormals to where the others' are.
template <class V>
bool any_tie(const V& x, F16 /*type*/) {
  const V size = abs(x);
  return any_tie(V::from_bits(select(size < 0x1p-14F, size + 0x1p-14F, size).bits() << 3), Bf16());
}

// Any x, ready for store_as(T*).
template <class T, class V>
auto storable(const V& x) {
  if constexpr (sizeof(T) == 2 && std::is_same_v<typename V::Element, double>) {
    return storable<T>(narrow_to_odd(x));
  } else if constexpr (std::is_same_v<T, Bf16>) {
    return select(is_number(x), x, V::from_bits((x.bits() | 0x400000U) & 0xffff0000U));
  } else {
    return x;
  }
}

}  // namespace ogee::OGEE_BACKEND
