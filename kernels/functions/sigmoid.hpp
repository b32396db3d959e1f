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

// numerator(x) / (1 + e^(-rate x)). Where e^(-rate x) would overflow, the denominator is scaled down and the
// quotient after it, so that subnormal results keep their bits. That changes nothing in other lanes.
template <class V, class Numerator>
V logistic_quotient(const V& x, double rate, const Numerator& numerator) {
  const auto limit = static_cast<float>(86 / rate);
  if (any_beyond(x, limit)) [[unlikely]] {
    const V low = at_least(x, static_cast<float>(-120 / rate));
    const auto [n, rest] = split_exp(at_most(low, static_cast<float>(20 / rate)), -rate);
    const auto far = x < -limit;
    const V scale = select(far, V(0x1p-64F), V(1));
    return tiny_product(numerator(low) / fma(power<-64>(n) * select(far, V(1), V(0x1p64F)), rest, scale), scale);
  }
  const auto [n, rest] = split_exp(x, -rate);
  return numerator(x) / fma(power(n), rest, 1);
}

// unit (1 + e^(-rate x)) for the fast tier, down to rate x = -fast_limit, where it has overflowed to infinity.
constexpr float fast_limit = 88.76F;

template <class V>
V fast_denominator(const V& x, double rate, float unit = 1) {
  const auto [n, rest] = split_exp_fast(at_most(x, 20), -rate, 2 * unit);
  return fma(power<-1>(n), rest, unit);
}

// x s(rate x)
template <class V>
V times_sigmoid(const V& x, double rate) {
  return logistic_quotient(x, rate, [](const V& v) { return v; });
}

struct sigmoid {
  template <class V>
  static V standard(const V& x) {
    return logistic_quotient(x, 1, [](const V& /*v*/) { return V(1); });
  }

  template <class V>
  static V fast(const V& x) {
    if constexpr (native::table_size == 32) {
      return odd_piecewise(tables::sigmoid_fast_32, x) + 0.5F;
    } else {
      // The unit makes the denominator overflow before the quotient is subnormal, which is slow.
      return 16 / fast_denominator(at_least(x, -fast_limit), 1, 16);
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

  static constexpr bool plain_value() { return true; }

  template <class W>
  static W value(const W& x) {
    return wide::sigmoid(x);
  }

  template <class W>
  static W slope(const W& x) {
    return wide::sigmoid_slope(x);
  }
};

// Fast: a bump where tables have 32 pieces, and otherwise the quotient.
template <class V, class Table>
OGEE_INLINE V times_sigmoid_fast(const V& x, double rate, const Table& tail) {
  if constexpr (native::table_size == 32) {
    return relu_minus_bump(tail, x);
  } else {
    const V low = at_least(x, static_cast<float>(-fast_limit / rate));
    return low / fast_denominator(low, rate);
  }
}

struct SiluForm {
  static constexpr const auto& step = fitting(tables::silu_slope_32, tables::silu_slope_cubics);
  static constexpr const auto& fast_step = fitting(tables::silu_slope_fast_32, tables::silu_slope_fast_8);

  template <class V>
  static V standard(const V& x) {
    return times_sigmoid(x, 1);
  }

  template <class V>
  static V fast(const V& x) {
    return times_sigmoid_fast(x, 1, tables::silu_fast_32);
  }

  static constexpr bool plain_value() { return true; }

  template <class W>
  static W value(const W& x) {
    return wide::sigmoid(x, wide::finite_below(x));
  }

  template <class W>
  static W slope(const W& x) {
    return wide::times_sigmoid_slope(x, x);
  }
};

using silu = WithStepSlope<SiluForm>;

struct GeluSigmoidForm {
  static constexpr const auto& step = fitting(tables::gelu_sigmoid_slope_32, tables::gelu_sigmoid_slope_cubics);
  static constexpr const auto& fast_step =
      fitting(tables::gelu_sigmoid_slope_fast_32, tables::gelu_sigmoid_slope_fast_8);

  template <class V>
  static V standard(const V& x) {
    return times_sigmoid(x, 1.702);
  }

  template <class V>
  static V fast(const V& x) {
    return times_sigmoid_fast(x, 1.702, tables::gelu_sigmoid_fast_32);
  }

  static constexpr bool plain_value() { return true; }

  template <class W>
  static W value(const W& x) {
    const W z = wide::exactly(x, []<class Z>(const Z& v) { return v * wide::constant<Z>(tables::gelu_rate); });
    return wide::sigmoid(z, wide::finite_below(x));
  }

  template <class W>
  static W slope(const W& x) {
    const W z = x * wide::constant<W>(tables::gelu_rate);
    return wide::times_sigmoid_slope(z, z);
  }
};

using gelu_sigmoid = WithStepSlope<GeluSigmoidForm>;

}  // namespace ogee::OGEE_BACKEND::functions
