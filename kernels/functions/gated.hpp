// The gated functions: an element-wise activation of the gate, times a factor from up.
//
// With the activation within r 2^-24 of itself, the product is within r + 0.5 ULP. Lanes in which the
// activation cannot be that good, or a factor is infinite, are left to kernels/math/product.hpp.
#pragma once

#include "kernels/functions/all.hpp"
#include "kernels/math/nan.hpp"

namespace ogee::OGEE_BACKEND::gated {

// f(gate) up. Up to |gate| = Reach, f underflows only where the gate all but does. 0 promises nothing.
template <class F, int Reach>
struct Simple {
  using Activation = F;
  static constexpr int reach = Reach;

  template <class V>
  static V argument(const V& gate) {
    return gate;
  }

  // a times the factor
  template <class V>
  static V times_factor(const V& a, const V& up) {
    return a * up;
  }

  // The gradients of the inputs, from those of the argument and the factor.
  template <class V>
  static V to_gate(const V& /*gate*/, const V& gradient) {
    return gradient;
  }

  template <class V>
  static V to_up(const V& /*up*/, const V& gradient) {
    return gradient;
  }
};

// ReLU, which is exact and so needs no f64 form of its own, with one for the lanes that hold an infinity.
struct Rectifier : functions::relu {
  template <class W>
  static W value(const W& x) {
    return standard(x);
  }

  template <class W>
  static W slope(const W& x) {
    return backward(x, W(1));
  }
};

using glu = Simple<functions::sigmoid, 85>;
using reglu = Simple<Rectifier, 0>;
using geglu = Simple<functions::gelu, 12>;
using geglu_tanh = Simple<functions::gelu_tanh, 9>;
using swiglu = Simple<functions::silu, 86>;

// As in PyTorch's clamp, a gradient passes at the limit itself. The 1 joins up inside a fused
// multiply-add, so it adds no rounding.
struct swiglu_clamped {
  using Activation = functions::swish;  // whose parameter is alpha
  static constexpr int reach = 0;       // as that depends on alpha
  double alpha;
  double limit;

  template <class V>
  [[nodiscard]] V argument(const V& gate) const {
    return at_most(gate, V::rounded(limit));
  }

  template <class V>
  [[nodiscard]] V times_factor(const V& a, const V& up) const {
    return fma(a, clamped(up, V::rounded(-limit), V::rounded(limit)), a);
  }

  template <class V>
  [[nodiscard]] V to_gate(const V& gate, const V& gradient) const {
    return unless_clamped(gate, gradient);
  }

  template <class V>
  [[nodiscard]] V to_up(const V& up, const V& gradient) const {
    return unless_nan(up, unless_clamped(abs(up), gradient));
  }

 private:
  template <class V>
  [[nodiscard]] V unless_clamped(const V& size, const V& gradient) const {
    return unless_nan(gradient, unless(size > V::rounded(limit), gradient));
  }
};

}  // namespace ogee::OGEE_BACKEND::gated
