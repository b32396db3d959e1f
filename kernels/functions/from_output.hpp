// Backward forms that take the saved output y. They are right for the y given, to 1.5 ULP, but y itself
// has lost the tails: sigmoid(20) is 1, whose slope is 0.
#pragma once

#include "kernels/simd/simd.hpp"

namespace ogee::OGEE_BACKEND::functions {

// y (1 - y), rounded once.
struct sigmoid_from_output {
  static constexpr bool any_lanes = true;

  template <class V>
  static V backward(const V& y, const V& dy) {
    return fused(-y, y, y) * dy;
  }
};

// 1 - y^2, rounded once.
struct tanh_from_output {
  static constexpr bool any_lanes = true;

  template <class V>
  static V backward(const V& y, const V& dy) {
    return fused(-y, y, 1) * dy;
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
