// The piecewise stand-ins for sigmoid and SiLU.
#pragma once

#include <limits>

#include "kernels/functions/relu.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct hardsigmoid {
  static constexpr size_t parameters = 2;
  float alpha;
  float beta;
  float high = beta - 1;  // beta - 1 is exactly high - low
  float low = __builtin_fabsf(beta) > 1 ? (high - beta) + 1 : (high + 1) - beta;

  // One rounding. An alpha of 0 must not meet an infinity.
  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    const float reach = alpha == 0 ? 0 : std::numeric_limits<float>::infinity();
    return clamped(fma(clamped(x, -reach, reach), alpha, beta), 0, 1);
  }

  // The line may round to 0 or 1 from inside. So this reads the sign bits of its distances to both, which
  // survive rounding and underflow.
  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    const auto inside = fma(x, -alpha, 0 - beta).bits() & (fma(x, alpha, high) - low).bits();
    return gate(x, dy, with_sign_of(V::from_bits(inside), V(1)) < 0, V(alpha));
  }
};

// x + 3 and x + 1.5 are exact where they cancel. Three roundings and that of the constant.
struct hardswish {
  template <class V>
  static V standard(const V& x) {
    const V floored = at_least(x, -3);
    return floored * at_most((floored + 3) * (1.0F / 6), 1);
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return dy * unless(x <= -3, select(x >= 3, V(1), (x + 1.5F) * (1.0F / 3)));
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
