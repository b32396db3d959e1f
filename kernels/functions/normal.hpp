// Functions of the normal distribution.
#pragma once

#include "kernels/functions/erf.hpp"
#include "kernels/functions/gelu.hpp"
#include "kernels/math/exp_product.hpp"
#include "kernels/math/far.hpp"
#include "kernels/math/tail.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"
#include "kernels/tables/erf_tanh.hpp"
#include "kernels/tables/erfc.hpp"

namespace ogee::OGEE_BACKEND::functions {

// The value comes from a table of the tail, as GELU's does, with one rounding less.
struct erfc {
  template <class V>
  static V standard(const V& x) {
    const V small = tail(fitting(tables::erfc_32, tables::erfc_cubics), x);
    return unless_nan(x, select(x < 0, 2 - small, small));
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return erf::backward(x, -dy);
  }
};

// From a table, as erf is. It is 2 s(u) - 1 with u = x (linear + cubic x^2).
struct erf_tanh {
  template <class V>
  static V standard(const V& x) {
    return odd_piecewise(fitting(tables::erf_tanh_32, tables::erf_tanh_8), x);
  }

  template <class W>
  static W slope(const W& x) {
    constexpr double linear = 4 * std::numbers::inv_sqrtpi;
    constexpr double cubic = linear * 2 * 0.044715;
    const W t = at_most(abs(x), 20);
    return wide::sigmoid_slope(t * fma(t * t, cubic, linear)) * fma(t * t, 6 * cubic, 2 * linear);
  }
};

// (x - mu) / sigma, stopped where the density is too small to show beside any factors.
template <class W>
W standard_score(const W& x, double mu, double sigma) {
  return clamped((x - mu) * (1 / sigma), -34, 34);
}

struct normal_cdf {
  static constexpr size_t parameters = 2;
  float mu;
  float sigma;
  double scale = std::numbers::sqrt2 / 2 / sigma;
  Offset log_height{__builtin_log(std::numbers::inv_sqrtpi * scale)};

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    if (!is(mu, 0) || !is(sigma, 1)) {
      return wide::forward(*this, x);
    }
    const V small = tail(fitting(tables::gelu_32, tables::normal_tail_cubics), x);
    return unless_nan(x, select(x < 0, small, 1 - small));
  }

  // The error of exp and one rounding more. x - mu is carried in two parts.
  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    const V d = x - mu;
    const V taken = x - d;
    const auto [n, rest] = split_bell(d, (x - (d + taken)) + (taken - mu), scale, log_height);
    return unless_beyond_or_extreme(is_ordinary(sigma), 11.9F * sigma, d, unless_nan(x, power(n) * rest * dy),
                                    [&] { return wide::backward(*this, x, dy); });
  }

  // Half the error of erf. The fast bound is absolute, so the score may round.
  template <class V>
  [[nodiscard]] V fast(const V& x) const {
    if (!is_ordinary(sigma)) [[unlikely]] {
      return wide::forward(*this, x);
    }
    return fma(erf::fast((x - mu) * static_cast<float>(scale)), 0.5F, 0.5F);
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return wide::Normal<W>(standard_score(x, mu, sigma)).cdf;
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    return wide::Normal<W>(standard_score(x, mu, sigma)).density * (1.0 / sigma);
  }
};

struct gelu_normal {
  float mu;
  float sigma;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return is(mu, 0) && is(sigma, 1) ? gelu::standard(x) : wide::forward(*this, x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return is(mu, 0) && is(sigma, 1) ? gelu::backward(x, dy) : wide::backward(*this, x, dy);
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return wide::finite(x) * wide::Normal<W>(standard_score(x, mu, sigma)).cdf;
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const wide::Normal<W> normal(standard_score(x, mu, sigma));
    return fma(wide::product(1.0 / sigma, x), normal.density, normal.cdf);
  }
};

struct gaussian_delta {
  static constexpr size_t parameters = 1;
  float sigma;
  double scale = 1.0 / sigma;
  Offset log_height{__builtin_log(std::numbers::inv_sqrtpi * scale)};
  float reach = sigma * __builtin_sqrtf(105 + log_height.high);  // e^-105 rounds to 0
  Offset log_steepness{__builtin_log(2 * std::numbers::inv_sqrtpi * scale * scale * scale)};
  float normal_reach = sigma * __builtin_sqrtf(84 - __builtin_fabsf(log_steepness.high));  // of the slope's factors

  // The error of exp.
  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    if (!is_ordinary(sigma)) [[unlikely]] {
      return wide::forward(*this, x);
    }
    const auto [n, rest] = split_bell(abs_up_to(x, reach), V(0), scale, log_height);
    return unless_nan(x, times_power(rest, n));
  }

  // The error of exp and two roundings more. The slope underflows far out, and also next to 0.
  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    const auto [n, rest] = split_bell(x, V(0), scale, log_steepness);
    const V distance = select((abs(x) > 0) & (abs(x) < 0x1p-60F), V(2 * normal_reach), x);
    return unless_beyond_or_extreme(is_ordinary(sigma), normal_reach, distance,
                                    unless_nan(x, power(n) * rest * x * -dy),
                                    [&] { return wide::backward(*this, x, dy); });
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    const W z = x * scale;
    return wide::exp(-z * z) * (std::numbers::inv_sqrtpi * scale);
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const W z = clamped(x * scale, -21, 21);
    return wide::exp(-z * z) * (z * (-2 * std::numbers::inv_sqrtpi * scale * scale));
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
