// softplus(x) = relu(x) + log(1 + e) with e = e^-|x|, which cannot overflow and has no threshold.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/math/exp_product.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"
#include "kernels/tables/softplus.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct softplus {
  double beta;

  template <class V>
  static V prepare(const V& x) {
    const auto [n, rest] = split_exp(abs_up_to(x, 110), -1, 0x1p-64F);
    return tiny_product(power<64>(n), rest);
  }

  // log(1 + e) = e + e^2 g(e), with g between -1/2 and -0.3. The error is that of exp and one rounding.
  template <class V>
  [[nodiscard]] V standard(const V& x, const V& e) const {
    if (!is(beta, 1)) [[unlikely]] {
      return wide::forward(*this, x);
    }
    return fma(tiny_product(e, e), piecewise(fitting(tables::log1p_curve_32, tables::log1p_curve_8), e),
               e + at_least(x, 0));
  }

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return standard(x, prepare(x));
  }

  template <class V>
  [[nodiscard]] V fast(const V& x) const {
    if (!is(beta, 1)) [[unlikely]] {
      return wide::forward(*this, x);
    }
    const auto& bump = fitting(tables::softplus_fast_32, tables::softplus_fast_8);
    return at_least(x, 0) + piecewise(bump, abs_up_to(x, bump.grid.limit));
  }

  // Sigmoid's quotient, with its bound.
  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    const auto [n, rest] = split_exp(x, -1);
    return unless_beyond_or_extreme(is(beta, 1), 86, x, dy / fma(power(n), rest, 1),
                                    [&] { return wide::backward(*this, x, dy); });
  }

  [[nodiscard]] bool plain_value() const { return beta == 1; }
  [[nodiscard]] bool plain_slope() const { return beta == 1; }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return wide::softplus(x * beta) * (1 / W(beta));
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    return wide::sigmoid(x * beta);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
