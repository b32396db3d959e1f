// A second formula for inputs so large that no model meets them, off the common path.
#pragma once

#include "kernels/simd/simd.hpp"

namespace ogee::OGEE_BACKEND {

// Whether some lane has |x| > limit or is NaN. Compared as integers, a NaN cannot hide a large value.
template <class V>
bool any_beyond(const V& x, float limit) {
  const auto largest = fold(abs(x).bits(), [](const auto& a, const auto& b) { return native::max(a, b); });
  return !native::all(native::reinterpret<Register<float>>(largest) <= Register<float>(limit));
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
