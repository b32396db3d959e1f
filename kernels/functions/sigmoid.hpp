// sigmoid, and x times a sigmoid: SiLU and GELU's sigmoid form.
//
// Standard: a quotient by 1 + e^-x, which never cancels. The errors of kernels/math/exp.hpp and the sum's
// rounding come to at most 2.9 ULP, and the division adds 0.5.
#pragma once

#include "kernels/math/bump.hpp"
#include "kernels/math/far.hpp"
#include "kernels/tables/sigmoid.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct sigmoid {
  template <class V>
  static V standard(const V& x) {
    return quotient(split_exp(clamped(x, -110, 20), -1));
  }

  template <class V>
  static V fast(const V& x) {
    return quotient(split_exp_fast(clamped(x, -110, 20), -1));
  }

 private:
  // Both sides are scaled by 2^-32, so e^-x stays finite for as long as the result is not 0.
  template <class V>
  static V quotient(const Exponential<V>& e) {
    return 0x1p-32F / fma(power<-32>(e.n), e.rest, 0x1p-32F);
  }
};

// x s(rate x). Far out it is x or x e^(rate x), the latter scaled last so that subnormals round once.
template <class V>
V times_sigmoid(const V& x, double rate) {
  const auto [n, rest] = split_exp(x, -rate);
  return unless_beyond(static_cast<float>(86 / rate), x, x / fma(power(n), rest, 1), [&] {
    const V low = clamped(x, static_cast<float>(-120 / rate), 0);
    const auto tail = split_exp(low, rate);
    return select(x < 0, times_power(low * tail.rest, tail.n), x);
  });
}

struct silu {
  template <class V>
  static V standard(const V& x) {
    return times_sigmoid(x, 1);
  }

  template <class V>
  static V fast(const V& x) {
    return relu_minus_bump(fitting(tables::silu_fast_32, tables::silu_fast_8), x);
  }
};

struct gelu_sigmoid {
  template <class V>
  static V standard(const V& x) {
    return times_sigmoid(x, 1.702);
  }

  template <class V>
  static V fast(const V& x) {
    return relu_minus_bump(fitting(tables::gelu_sigmoid_fast_32, tables::gelu_sigmoid_fast_8), x);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
