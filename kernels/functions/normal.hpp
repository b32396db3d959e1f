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

  template <class W>
  static W value(const W& x) {
    return 2 * wide::Normal<W>::at(x * wide::constant<W>(tables::sqrt2, -1)).cdf;
  }

  template <class W>
  static W slope(const W& x) {
    return -erf::slope(x);
  }
};

// From a table, as erf is.
struct erf_tanh {
  template <class V>
  static V standard(const V& x) {
    return odd_piecewise(fitting(tables::erf_tanh_32, tables::erf_tanh_8), x);
  }

  template <class W>
  static W value(const W& x) {
    return wide::tanh(TanhForm::odd_cubic(x * wide::constant<W>(tables::sqrt2), 1) * 0.5);
  }

  template <class W>
  static W slope(const W& x) {
    const W u = wide::held(x, 20) * wide::constant<W>(tables::sqrt2);
    return wide::sigmoid_slope(TanhForm::odd_cubic(u, 1)) * TanhForm::even_factor(u, 3) *
           wide::constant<W>(tables::sqrt2, 2);
  }
};

// (x - mu) / sigma, stopped where the density is too small to show beside any factors.
template <class W>
W standard_score(const W& x, double mu, double sigma) {
  return wide::held((x - mu) * (1 / W(sigma)), 34);
}

struct normal_cdf {
  static constexpr size_t parameters = 2;
  double mu;
  double sigma;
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
    const V centre = V::rounded(mu);
    const V d = x - centre;
    const V taken = x - d;
    const auto [n, rest] = split_bell(d, (x - (d + taken)) + (taken - centre), scale, log_height);
    return unless_beyond_or_extreme(is_ordinary(sigma), static_cast<float>(11.9 * sigma), d,
                                    unless_nan(x, power(n) * rest * dy), [&] { return wide::backward(*this, x, dy); });
  }

  // Half the error of erf. The fast bound is absolute, so the score may round.
  template <class V>
  [[nodiscard]] V fast(const V& x) const {
    if (!is_ordinary(sigma)) [[unlikely]] {
      return wide::forward(*this, x);
    }
    return fma(erf::fast((x - V::rounded(mu)) * V::rounded(scale)), 0.5F, 0.5F);
  }

  [[nodiscard]] bool underflows_at_0() const { return __builtin_fabs(mu) > 30 * sigma; }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return wide::Normal<W>::at(standard_score(x, mu, sigma)).cdf;
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    return wide::Normal<W>::at(standard_score(x, mu, sigma)).density * (1 / W(sigma));
  }
};

struct gelu_normal {
  double mu;
  double sigma;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return is(mu, 0) && is(sigma, 1) ? gelu::standard(x) : wide::forward(*this, x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return is(mu, 0) && is(sigma, 1) ? gelu::backward(x, dy) : wide::backward(*this, x, dy);
  }

  [[nodiscard]] bool underflows_at_0() const { return __builtin_fabs(mu) > 30 * sigma; }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return wide::finite(x) * wide::Normal<W>::at(standard_score(x, mu, sigma)).cdf;
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const auto normal = wide::Normal<W>::at(standard_score(x, mu, sigma));
    return fma(wide::finite(x) * (1 / W(sigma)), normal.density, normal.cdf);
  }
};

struct gaussian_delta {
  static constexpr size_t parameters = 1;
  double sigma;
  double scale = 1.0 / sigma;
  Offset log_height{__builtin_log(std::numbers::inv_sqrtpi * scale)};
  float reach = static_cast<float>(sigma) * __builtin_sqrtf(105 + log_height.high);  // e^-105 rounds to 0
  Offset log_steepness{__builtin_log(2 * std::numbers::inv_sqrtpi * scale * scale * scale)};
  float normal_reach =
      static_cast<float>(sigma) * __builtin_sqrtf(84 - __builtin_fabsf(log_steepness.high));  // of the slope's factors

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
    const W inverse = 1 / W(sigma);
    const W z = x * inverse;
    return wide::decay(z * z) * (wide::constant<W>(tables::inv_sqrt_pi) * inverse);
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const W inverse = 1 / W(sigma);
    const W z = wide::held(x * inverse, 21);
    return wide::decay(z * z) * (z * (wide::constant<W>(tables::inv_sqrt_pi, -2) * inverse * inverse));
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
