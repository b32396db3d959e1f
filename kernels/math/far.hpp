// A second formula for inputs so large that no model meets them, off the common path.
#pragma once

#include "kernels/simd/simd.hpp"

namespace ogee::OGEE_BACKEND {

// True if |x| > limit in some lane. It may also be true for a NaN.
template <class V>
bool any_beyond(const V& x, float limit) {
  const V magnitude = native::has_range ? x : abs(x);
  auto largest = magnitude.part[0];
#pragma GCC unroll 16
  for (size_t i = 1; i < V::registers; ++i) {
    if constexpr (native::has_range) {
      largest = native::greatest_magnitude(largest, magnitude.part[i]);
    } else {
      using Bits = Register<std::uint32_t>;
      largest = native::reinterpret<Register<float>>(
          native::max(native::reinterpret<Bits>(largest), native::reinterpret<Bits>(magnitude.part[i])));
    }
  }
  return !native::all((V::registers == 1 ? native::abs(largest) : largest) <= Register<float>(limit));
}

// `near`, but far() where |x| > limit. Each lane chooses for itself, so neighbours never matter.
template <class V, class Far>
V unless_beyond(float limit, const V& x, const V& near, const Far& far) {
  if (any_beyond(x, limit)) [[unlikely]] {
    return select(abs(x) > limit, far(), near);
  }
  return near;
}

}  // namespace ogee::OGEE_BACKEND
