// The ReLU family: exact but for one rounding where they multiply, and free of branches.
#pragma once

#include <limits>

#include "kernels/simd/simd.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct relu {
  template <class V>
  static V standard(const V& x) {
    return at_least(x, 0);
  }
};

struct relu6 {
  template <class V>
  static V standard(const V& x) {
    return clamped(x, 0, 6);
  }
};

struct clamp {
  float lo;
  float hi;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return clamped(x, lo, hi);
  }
};

// A slope of 0 takes -inf to 0, its limit, and not to NaN.
template <class V>
V leak(const V& x, const V& slope) {
  const V floor = select(slope == 0, V(0), V(-std::numeric_limits<float>::infinity()));
  return select(x > 0, x, at_least(x, floor) * slope);
}

struct leaky_relu {
  float slope;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return leak(x, V(slope));
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
