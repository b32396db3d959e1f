// sigmoid, and x times a sigmoid: SiLU and GELU's sigmoid form.
//
// Standard: a quotient by 1 + e^-x, which never cancels. The errors of kernels/math/exp.hpp and the sum's
// rounding come to at most 2.9 ULP, and the division adds 0.5.
#pragma once

#include "kernels/math/bump.hpp"
#include "kernels/math/far.hpp"
#include "kernels/math/slope.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_step.hpp"
#include "kernels/tables/sigmoid.hpp"
#include "kernels/tables/sigmoid_slope.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct sigmoid {
  // Both sides are scaled by 2^-32, so e^-x stays finite for as long as the result is not 0.
  template <class V>
  static V standard(const V& x) {
    const auto [n, rest] = split_exp(clamped(x, -110, 20), -1);
    return 0x1p-32F / fma(power<-32>(n), rest, 0x1p-32F);
  }

  template <class V>
  static V fast(const V& x) {
    if constexpr (native::table_size == 32) {
      return odd_piecewise(tables::sigmoid_fast_32, x) + 0.5F;
    } else {
      const auto [n, rest] = split_exp_fast(clamped(x, -110, 20), -1);
      return 0x1p-32F / fma(power<-32>(n), rest, 0x1p-32F);
    }
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return bell_backward(sigmoid{}, 1, 1, x, dy);
  }

  template <class V>
  static V backward_fast(const V& x, const V& dy) {
    return dy * even_piecewise(fitting(tables::sigmoid_slope_fast_32, tables::sigmoid_slope_fast_8), x);
  }

  template <class W>
  static W value(const W& x) {
    return wide::sigmoid(x);
  }

  template <class W>
  static W slope(const W& x) {
    return wide::sigmoid_slope(x);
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

// Fast: a bump where tables have 32 pieces, and otherwise the quotient, whose denominator overflows to
// infinity at the lower clamp.
template <class V, class Table>
V times_sigmoid_fast(const V& x, double rate, const Table& tail) {
  if constexpr (native::table_size == 32) {
    return relu_minus_bump(tail, x);
  } else {
    const V low = at_least(x, static_cast<float>(-88.76 / rate));
    const auto [n, rest] = split_exp_fast(at_most(low, 20), -rate, 2);
    return low / fma(power<-1>(n), rest, 1);
  }
}

struct silu {
  template <class V>
  static V standard(const V& x) {
    return times_sigmoid(x, 1);
  }

  template <class V>
  static V fast(const V& x) {
    return times_sigmoid_fast(x, 1, tables::silu_fast_32);
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return step_backward(silu{}, fitting(tables::silu_slope_32, tables::silu_slope_cubics), x, dy);
  }

  template <class V>
  static V backward_fast(const V& x, const V& dy) {
    return step_backward_fast(fitting(tables::silu_slope_fast_32, tables::silu_slope_fast_8), x, dy);
  }

  template <class W>
  static W value(const W& x) {
    return wide::times_cdf(x, wide::sigmoid(x));
  }

  template <class W>
  static W slope(const W& x) {
    return wide::times_sigmoid_slope(x, x);
  }
};

struct gelu_sigmoid {
  template <class V>
  static V standard(const V& x) {
    return times_sigmoid(x, 1.702);
  }

  template <class V>
  static V fast(const V& x) {
    return times_sigmoid_fast(x, 1.702, tables::gelu_sigmoid_fast_32);
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return step_backward(gelu_sigmoid{}, fitting(tables::gelu_sigmoid_slope_32, tables::gelu_sigmoid_slope_cubics), x,
                         dy);
  }

  template <class V>
  static V backward_fast(const V& x, const V& dy) {
    return step_backward_fast(fitting(tables::gelu_sigmoid_slope_fast_32, tables::gelu_sigmoid_slope_fast_8), x, dy);
  }

  template <class W>
  static W slope(const W& x) {
    return wide::times_sigmoid_slope(x * 1.702, x * 1.702);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
