// Functions built on the normal distribution.
#pragma once

#include "tools/reference/functions/core.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <>
struct Definition<Name::erfc> {
  static constexpr Promises promises{.lowest = 0, .highest = 2};
  auto textbook(const auto& x) const { return 1 - erf(x); }
  double value(double x) const { return math::erfc(x); }
  double slope(double x) const { return -Definition<Name::erf>{}.slope(x); }
};

template <>
struct Definition<Name::erfinv> {
  static constexpr Promises promises{.odd = true};
  template <class Real>
  Real textbook(const Real& x) const {
    // Newton's method on erf, which corrects any error in its starting point.
    Real y = math::erfinv(x.to_double());
    for (int i = 0; i < 6 && std::isfinite(y.to_double()); ++i) {
      y = y - (erf(y) - x) * exp(y * y) * sqrt(Real::pi()) / 2;
    }
    return y;
  }
  double value(double x) const { return math::erfinv(x); }
  double slope(double x) const {
    const double y = math::erfinv(x);
    return std::isnan(y) ? y : math::exp(y * y) * (0.5 / std::numbers::inv_sqrtpi);
  }
};

template <>
struct Definition<Name::erf_tanh> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  template <class Real>
  Real textbook(const Real& x) const {
    const Real u = sqrt(Real(2)) * x;
    return tanh(sqrt(2 / Real::pi()) * (u + Real("0.044715") * u * u * u));
  }
  double value(double x) const { return math::tanh(math::gelu_cubic(std::numbers::sqrt2 * x)); }
  double slope(double x) const {
    const double u = std::numbers::sqrt2 * x;
    return math::damped(4 * std::numbers::sqrt2 * math::gelu_cubic_slope(u),
                        math::sigmoid_slope(2 * math::gelu_cubic(u)));
  }
};

template <>
struct Definition<Name::normal_cdf> {
  double mu, sigma;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  template <class Real>
  Real textbook(const Real& x) const {
    return (1 + erf((x - mu) / sigma / sqrt(Real(2)))) / 2;
  }
  double value(double x) const { return math::normal_cdf((x - mu) / sigma); }
  double slope(double x) const { return math::normal_density((x - mu) / sigma) / sigma; }
};

template <>
struct Definition<Name::gelu_normal> {
  double mu, sigma;
  auto textbook(const auto& x) const { return x * Definition<Name::normal_cdf>{mu, sigma}.textbook(x); }
  double value(double x) const { return math::damped(x, math::normal_cdf((x - mu) / sigma)); }
  double slope(double x) const {
    const double z = (x - mu) / sigma;
    return math::normal_cdf(z) + math::damped(x / sigma, math::normal_density(z));
  }
  Interval near_root() const { return {math::root_of_slope(*this, 2 * (std::min(mu, 0.0) - sigma), 0), 0.25 * sigma}; }
};

template <>
struct Definition<Name::gaussian_delta> {
  double sigma;
  static constexpr Promises promises{.lowest = 0};
  template <class Real>
  Real textbook(const Real& x) const {
    return exp(-(x / sigma) * (x / sigma)) / (sigma * sqrt(Real::pi()));
  }
  double value(double x) const { return math::exp(-(x / sigma) * (x / sigma)) * (std::numbers::inv_sqrtpi / sigma); }
  double slope(double x) const { return -2 * std::clamp(x / sigma, -30.0, 30.0) / sigma * value(x); }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
