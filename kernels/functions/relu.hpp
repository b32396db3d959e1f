// The ReLU family and the steps: exact but for one rounding where they multiply, and free of branches.
#pragma once

#include <limits>

#include "kernels/math/nan.hpp"
#include "kernels/simd/elements.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct identity {
  static constexpr bool any_lanes = true;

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
  static constexpr bool any_lanes = true;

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
  static constexpr bool any_lanes = true;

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
  static constexpr bool any_lanes = true;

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
  static constexpr bool any_lanes = true;
  double lo;
  double hi;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return clamped(x, V::rounded(lo), V::rounded(hi));
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return gate(x, dy, (x >= V::rounded(lo)) & (x <= V::rounded(hi)));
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
  static constexpr bool any_lanes = true;
  double slope;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return leak(x, V::rounded(slope));
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return leak_backward(x, dy, V::rounded(slope));
  }

  template <class V, class Half>
  [[nodiscard]] V half(const V& x, Half type) const {
    return rounds_twice(x, type) ? storable<Half>(standard(widen(x))) : standard(x);
  }

  template <class V, class Half>
  [[nodiscard]] V backward_half(const V& x, const V& dy, Half type) const {
    return rounds_twice(dy, type) ? storable<Half>(backward(widen(x), widen(dy))) : backward(x, dy);
  }

 private:
  // A product that has rounded onto a tie of a 16-bit type could round again the wrong way. It is exact in f64 lanes,
  // and for a slope of 8 bits already in f32.
  template <class V, class Half>
  [[nodiscard]] bool rounds_twice(const V& factor, Half type) const {
    return __builtin_expect(
        __builtin_bit_cast(std::uint64_t, slope) << 19U != 0 && any_tie(factor * V::rounded(slope), type), false);
  }
};

struct thresholded_relu {
  static constexpr bool any_lanes = true;
  double theta;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return unless(x <= V::rounded(theta), x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return gate(x, dy, x > V::rounded(theta));
  }
};

struct relu_squared {
  static constexpr bool any_lanes = true;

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
