// The piecewise stand-ins for sigmoid and SiLU.
#pragma once

#include <limits>

#include "kernels/functions/relu.hpp"

namespace ogee::OGEE_BACKEND::functions {

// beta - 1, which is exactly high - low.
template <class T>
struct BelowOne {
  T beta;
  T high = beta - 1;
  T low = __builtin_fabs(beta) > 1 ? (high - beta) + 1 : (high + 1) - beta;
};

struct hardsigmoid {
  static constexpr size_t parameters = 2;
  static constexpr bool any_lanes = true;
  double alpha;
  double beta;
  BelowOne<float> in_floats{static_cast<float>(beta)};
  BelowOne<double> in_doubles{beta};

  // One rounding. An alpha of 0 must not meet an infinity.
  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    const V reach = V::rounded(alpha == 0 ? 0 : std::numeric_limits<double>::infinity());
    return clamped(fused(clamped(x, -reach, reach), V::rounded(alpha), V::rounded(beta)), 0, 1);
  }

  // The line may round to 0 or 1 from inside. So this reads the sign bits of its distances to both, which
  // survive rounding and underflow.
  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    const V rate = V::rounded(alpha);
    const auto [offset, high, low] = [this] {
      if constexpr (std::is_same_v<typename V::Element, float>) {
        return in_floats;
      } else {
        return in_doubles;
      }
    }();
    const auto inside = fused(x, -rate, 0 - offset).bits() & (fused(x, rate, high) - low).bits();
    return gate(x, dy, with_sign_of(V::from_bits(inside), V(1)) < 0, rate);
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return clamped(fma(x, alpha, beta), 0, 1);
  }
};

// x + 3 and x + 1.5 are exact where they cancel. Three roundings and that of the constant.
struct hardswish {
  static constexpr bool any_lanes = true;

  template <class V>
  static V standard(const V& x) {
    const V floored = at_least(x, -3);
    return floored * at_most((floored + 3) * V::rounded(1.0 / 6), 1);
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return dy * unless(x <= -3, select(x >= 3, V(1), (x + 1.5F) * V::rounded(1.0 / 3)));
  }

  template <class W>
  static W value(const W& x) {
    return x * clamped(x + 3, 0, 6) / 6;
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
