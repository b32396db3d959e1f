// Functions of the normal distribution.
#pragma once

#include "kernels/functions/erf.hpp"
#include "kernels/functions/gelu.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"
#include "kernels/tables/erf_tanh.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct erfc {
  template <class W>
  static W value(const W& x) {
    return wide::erfc(x);
  }

  template <class W>
  static W slope(const W& x) {
    return wide::exp(-x * x) * (-2 * std::numbers::inv_sqrtpi);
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
  float mu;
  float sigma;

  // Half the error of erf. The fast bound is absolute, so the score may round, if 1 / sigma is of a safe size.
  template <class V>
  [[nodiscard]] V fast(const V& x) const {
    if (sigma < 0x1p-60F || sigma > 0x1p60F) [[unlikely]] {
      return wide::forward(*this, x);
    }
    return fma(erf::fast((x - mu) * (std::numbers::sqrt2_v<float> / 2 / sigma)), 0.5F, 0.5F);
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
    return mu == 0 && sigma == 1 ? gelu::standard(x) : wide::forward(*this, x);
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
  float sigma;

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    const W z = x * (1.0 / sigma);
    return wide::exp(-z * z) * (std::numbers::inv_sqrtpi / sigma);
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const W z = clamped(x * (1.0 / sigma), -21, 21);
    return wide::exp(-z * z) * (z * (-2 * std::numbers::inv_sqrtpi / sigma / sigma));
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
