// The ReLU family and the steps: exact but for one rounding where they multiply, and free of branches.
#pragma once

#include <limits>

#include "kernels/math/nan.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct identity {
  template <class V>
  static V standard(const V& x) {
    return x;
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return unless_nan(x, dy);
  }
};

// Its derivative is 0, at the jump too.
struct Step {
  template <class V>
  static V backward(const V& x, const V& dy) {
    return unless_nan(x, dy * 0);
  }
};

struct heaviside : Step {
  template <class V>
  static V standard(const V& x) {
    return select(x > 0, V(1), at_least(x, 0) + 0);  // the sum turns -0 into 0
  }
};

struct sign : Step {
  template <class V>
  static V standard(const V& x) {
    return with_sign_of(x, unless(x == 0, clamped(x, 1, 1)));  // the clamp keeps a NaN
  }
};

// dy times a slope that is 0 where the test fails.
template <class V>
V gate(const V& x, const V& dy, const typename V::Test& test, const V& slope = 1) {
  return unless_nan(x, dy * where(test, slope));
}

struct relu {
  template <class V>
  static V standard(const V& x) {
    return at_least(x, 0);
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return gate(x, dy, x > 0);
  }
};

struct relu6 {
  template <class V>
  static V standard(const V& x) {
    return clamped(x, 0, 6);
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return gate(x, dy, (x > 0) & (x < 6));
  }
};

struct clamp {
  float lo;
  float hi;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return clamped(x, lo, hi);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return gate(x, dy, (x >= lo) & (x <= hi));
  }
};

// A slope of 0 takes -inf to 0, its limit, and not to NaN.
template <class V>
V leak(const V& x, const V& slope) {
  const V floor = select(slope == 0, V(0), V(-std::numeric_limits<float>::infinity()));
  return select(x > 0, x, at_least(x, floor) * slope);
}

template <class V>
V leak_backward(const V& x, const V& dy, const V& slope) {
  return unless_nan(x, dy * select(x > 0, V(1), slope));
}

struct leaky_relu {
  float slope;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return leak(x, V(slope));
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return leak_backward(x, dy, V(slope));
  }
};

struct thresholded_relu {
  float theta;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return unless(x <= theta, x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return gate(x, dy, x > theta);
  }
};

struct relu_squared {
  template <class V>
  static V standard(const V& x) {
    return at_least(x, 0) * at_least(x, 0);
  }

  // The 2 goes to a factor that overflows only if the product does.
  template <class V>
  static V backward(const V& x, const V& dy) {
    const V r = at_least(x, 0);
    return select(r < 1, r + r, r) * select(r < 1, dy, dy + dy);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
