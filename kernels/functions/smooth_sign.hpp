// Smooth signs and absolute values that meet their limits exponentially fast.
#pragma once

#include "kernels/math/exp_product.hpp"
#include "kernels/math/far.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"

namespace ogee::OGEE_BACKEND::functions {

// x / sqrt(x^2 + g) has the slope (g - x g' / 2) / (x^2 + g)^(3/2). At 520, both have met their limits
// and g is still in range.
struct smooth_sign_exp {
  static constexpr size_t parameters = 1;
  double mu;
  Offset log_mu{__builtin_log(mu)};

  // The root halves the error of exp and of the sum, then it and the quotient round: under 3 ULP.
  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    const V z = at_most(x, 60);
    const auto [n, rest] = split_exp_product(z, V(-1), log_mu);
    const V near = unless_nan(x, z / sqrt(fma(power(n), rest, z * z)));
    return unless_beyond_or_extreme(is_ordinary(mu), 70, z, near, [&] { return wide::forward(*this, x); });
  }

  // g (1 + x/2) / (d s) with d = x^2 + g and s = sqrt(d). Its roundings would add up to too much, so their
  // residuals correct the quotient. That leaves the error of exp and two roundings more.
  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    const auto [n, rest] = split_exp_product(x, V(-1), log_mu);
    const V g = power(n) * rest;
    const V half = x * 0.5F;
    const V h = half + 1;
    const V above = g * h;
    const V above_error = fma(g, half - (h - 1), fma(g, h, -above));
    const V square = x * x;
    const V d = square + g;
    const V s = sqrt(d);
    const V d_error = ((at_least(square, g) - d) + at_most(square, g)) + fma(x, x, -square);
    const V below = d * s;
    const V below_error = fma(s, fma(d_error, 1.5F, 0.5F * fma(-s, s, d)), fma(d, s, -below));
    const V quotient = above / below;
    const V slope = quotient + fma(-quotient, below_error, fma(-quotient, below, above) + above_error) / below;
    return unless_beyond_or_extreme(is_ordinary(mu), 40, x, unless_nan(x, slope * dy),
                                    [&] { return wide::backward(*this, x, dy); });
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    const W z = wide::held(x, 520);
    return z / sqrt(fma(z, z, wide::exp(-z) * mu));
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const W z = wide::held(x, 520);
    const W g = wide::exp(-z) * mu;
    const W d = fma(z, z, g);
    return g / d * fma(z, 0.5, 1) / sqrt(d);
  }
};

// The same with g = mu e / c, where e = e^-|x| and c = 1 + e^2, multiplied through by c.
struct smooth_sign_cosh {
  double mu;

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    const W z = wide::bounded(x);
    const W e = wide::decay(z);
    const W c = fma(e, e, 1);
    return z * sqrt(wide::unless_tiny(z, c / fma(z * z, c, e * mu), [&] { return 1 / fma(z, z, mu / fma(z, z, 2)); }));
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const W t = abs(wide::bounded(x));
    const W e = wide::decay(t);
    const W c = fma(e, e, 1);
    const W d = fma(t * t, c, e * mu);
    return e * mu * fma(t, fma(c, -0.5, 1), c) / (d * sqrt(c * d));
  }
};

// With t = |alpha x| and e = e^(-2 t), log(e^t + e^-t) is t + log(1 + e).
struct smooth_abs {
  double alpha;

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    const W t = abs(x * alpha);
    return (t + wide::log1p_of_fraction(wide::decay(t + t))) * (1 / W(alpha));
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    return wide::tanh(x * alpha);
  }
};

struct smooth_sign_logsumexp {
  double alpha;

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    const W z = wide::held(x * alpha, 250);
    return z / (abs(z) + wide::log1p_of_fraction(wide::decay(z + z)));
  }

  // alpha (L - t tanh t) / L^2 with L = t + log(1 + e). The t of each term cancels on paper.
  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const W t = abs(wide::held(x * alpha, 250));
    const W e = wide::decay(t + t);
    const W excess = wide::log1p_of_fraction(e);
    return fma(excess, 1 + e, 2 * t * e) * alpha / ((t + excess) * (t + excess) * (1 + e));
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
