// Functions built on the normal distribution.
#pragma once

#include "tools/reference/functions/core.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <class R>
struct Definition<Name::erfc, R> {
  static constexpr Promises promises{.lowest = 0, .highest = 2};
  R textbook(const R& x) const { return 1 - erf(x); }
  R value(const R& x) const { return math::erfc(x); }
  R slope(const R& x) const { return -Definition<Name::erf, R>{}.slope(x); }
  Course course() const { return rising.times(-1); }
};

template <class R>
struct Definition<Name::erfinv, R> {
  static constexpr Promises promises{.odd = true};
  R textbook(const R& x) const {
    // Newton's method on erf, which corrects any error in its starting point.
    R y = math::erfinv(x.to_double());
    for (int i = 0; i < 9 && std::isfinite(y.to_double()); ++i) {
      y = y - (erf(y) - x) * exp(y * y) * sqrt(R::pi()) / 2;
    }
    return y;
  }
  R value(const R& x) const { return math::erfinv(x); }
  R slope(const R& x) const {
    const R y = math::erfinv(x);
    return isnan(y) ? y : math::exp(y * y) * (0.5 / math::inv_sqrtpi<R>());
  }
};

template <class R>
struct Definition<Name::erf_tanh, R> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  R textbook(const R& x) const {
    const R u = sqrt(R(2)) * x;
    return tanh(sqrt(2 / R::pi()) * (u + R("0.044715") * u * u * u));
  }
  R value(const R& x) const { return math::tanh(math::gelu_cubic(sqrt(R(2)) * x)); }
  R slope(const R& x) const {
    const R u = sqrt(R(2)) * x;
    return math::damped(4 * sqrt(R(2)) * math::gelu_cubic_slope(u), math::sigmoid_slope(2 * math::gelu_cubic(u)));
  }
};

template <class R>
struct Definition<Name::normal_cdf, R> {
  R mu, sigma;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  R textbook(const R& x) const { return (1 + erf((x - mu) / sigma / sqrt(R(2)))) / 2; }
  R value(const R& x) const { return math::normal_cdf((x - mu) / sigma); }
  R slope(const R& x) const { return math::normal_density((x - mu) / sigma) / sigma; }
};

template <class R>
struct Definition<Name::gelu_normal, R> {
  R mu, sigma;
  R textbook(const R& x) const { return x * Definition<Name::normal_cdf, R>{mu, sigma}.textbook(x); }
  R value(const R& x) const { return math::damped(x, math::normal_cdf((x - mu) / sigma)); }
  R slope(const R& x) const {
    const R z = (x - mu) / sigma;
    return math::normal_cdf(z) + math::damped(x / sigma, math::normal_density(z));
  }
  Interval near_root() const {
    return {math::root_of_slope<R>(*this, 2 * (std::min<R>(mu, 0.0) - sigma), 0), 0.25 * sigma};
  }
  Course course() const { return valley(near_root().centre); }
};

template <class R>
struct Definition<Name::gaussian_delta, R> {
  R sigma;
  static constexpr Promises promises{.lowest = 0};
  R textbook(const R& x) const { return exp(-(x / sigma) * (x / sigma)) / (sigma * sqrt(R::pi())); }
  R value(const R& x) const { return math::exp(-(x / sigma) * (x / sigma)) * (math::inv_sqrtpi<R>() / sigma); }
  R slope(const R& x) const {
    return -2 * std::clamp<R>(x / sigma, -30 * math::range<R>, 30 * math::range<R>) / sigma * value(x);
  }
  Course course() const { return valley(0).times(-1); }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
