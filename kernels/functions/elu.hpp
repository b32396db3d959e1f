// ELU and SELU. Both tiers hold the relative error of e^x - 1, so the bounds do not depend on alpha.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/math/exp_product.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"
#include "kernels/simd/elements.hpp"
#include "kernels/tables/elu.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct elu {
  double alpha;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return finish(x, exp_minus_1(at_least(x, -20), false));
  }

  template <class V>
  [[nodiscard]] V fast(const V& x) const {
    // With flush-to-zero on, the table loses the smallest inputs, which a huge alpha would show.
    if (!is(alpha, 1) && !is_ordinary(alpha)) [[unlikely]] {
      return standard(x);
    }
    const auto& fall = fitting(tables::elu_fast_32, tables::elu_fast_8);
    return finish(x, piecewise(fall, abs_up_to(x, fall.grid.limit)));
  }

  // Flush-to-zero can take the least normal input from the table, which a larger alpha would show.
  template <class V>
  [[nodiscard]] V half(const V& x, Bf16 /*type*/) const {
    return is(alpha, 1) ? fast(x) : standard(x);
  }

  // From e^x itself: rebuilt from the output, the slope would cancel. Under 4.5 ULP with both products.
  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    const V below = at_most(x, 0);
    const auto [n, rest] = split_exp(below);
    const V near = dy * select(x > 0, V(1), power(n) * rest * V::rounded(alpha));
    return unless_beyond_or_extreme(is_ordinary(alpha), 72, below, near, [&] { return wide::backward(*this, x, dy); });
  }

  static constexpr bool plain_everywhere = true;
  static constexpr bool plain_slope() { return true; }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return select(x < 0, wide::Exponential<W>::falling(x).minus_1() * alpha, x);
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    return select(x > 0, W(1), wide::exp(x) * alpha);
  }

 private:
  template <class V>
  [[nodiscard]] V finish(const V& x, V below) const {
    if (!is(alpha, 1)) [[unlikely]] {
      below = below * V::rounded(alpha);
    }
    return select(x < 0, below, x);
  }
};

struct selu {
  template <class V>
  static V standard(const V& x) {
    return select(x < 0, scaled_elu.standard(x), x * static_cast<float>(lambda));
  }

  template <class V>
  static V fast(const V& x) {
    return select(x < 0, scaled_elu.fast(x), x * static_cast<float>(lambda));
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    const V below = at_most(x, 0);
    const auto [n, rest] = split_exp_product(below, V(1), Offset(__builtin_log(tables::selu_depth.high)));
    const V near = dy * select(x > 0, V(static_cast<float>(lambda)), power(n) * rest);
    return unless_beyond(87, below, near, [&] { return wide::backward(selu{}, x, dy); });
  }

  static constexpr bool plain_everywhere = true;
  static constexpr bool plain_slope() { return true; }

  template <class W>
  static W value(const W& x) {
    return select(x < 0, wide::Exponential<W>::falling(x).minus_1() * wide::constant<W>(tables::selu_depth),
                  x * wide::constant<W>(tables::selu_scale));
  }

  template <class W>
  static W slope(const W& x) {
    return select(x > 0, wide::constant<W>(tables::selu_scale), wide::exp(x) * wide::constant<W>(tables::selu_depth));
  }

 private:
  static constexpr double lambda = tables::selu_scale.high;
  static constexpr elu scaled_elu{static_cast<float>(tables::selu_depth.high)};
};

}  // namespace ogee::OGEE_BACKEND::functions
