// Functions built on the logistic curve.
#pragma once

#include "tools/reference/functions/core.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <>
struct Definition<Name::swish> {
  double beta;
  auto textbook(const auto& x) const { return x / (1 + exp(-beta * x)); }
  double value(double x) const { return math::damped(x, math::sigmoid(math::damped(x, beta))); }
  double slope(double x) const { return math::silu_slope(math::damped(x, beta)); }
  Interval near_root() const {
    return beta == 0 ? Interval{} : Interval{Definition<Name::silu>{}.near_root().centre / beta, 0.25 / std::abs(beta)};
  }
};

template <>
struct Definition<Name::celu> {
  double alpha;
  auto textbook(const auto& x) const { return x > 0 ? x : alpha * (exp(x / alpha) - 1); }
  double value(double x) const { return x > 0 ? x : alpha * math::expm1(x / alpha); }
  double slope(double x) const { return x > 0 ? 1 : math::exp(x / alpha); }
};

template <>
struct Definition<Name::mish> {
  auto textbook(const auto& x) const { return x * tanh(log(1 + exp(x))); }
  // tanh(log(1 + e)) is n / (n + 2), with n = e (e + 2).
  double value(double x) const {
    const double e = math::exp(std::min(x, 50.0));
    return math::damped(x, e * (e + 2) / (e * (e + 2) + 2));
  }
  double slope(double x) const {
    if (x > 50) {
      return 1;
    }
    const double e = math::exp(x);
    const double n = e * (e + 2);
    return (n * (n + 2) + math::damped(x, 4 * e * (e + 1))) / ((n + 2) * (n + 2));
  }
  Interval near_root() const { return {math::root_of_slope(*this, -2, 0), 0.25}; }
};

template <>
struct Definition<Name::log_sigmoid> {
  static constexpr Promises promises{.highest = 0};
  auto textbook(const auto& x) const { return log(1 / (1 + exp(-x))); }
  double value(double x) const { return -math::softplus(-x); }
  double slope(double x) const { return math::sigmoid(-x); }
};

template <>
struct Definition<Name::logistic> {
  double k;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  auto textbook(const auto& x) const { return 1 / (1 + exp(-k * x)); }
  double value(double x) const { return math::sigmoid(math::damped(x, k)); }
  double slope(double x) const { return k * math::sigmoid_slope(math::damped(x, k)); }
};

template <>
struct Definition<Name::smooth_heaviside> {
  double k;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  auto textbook(const auto& x) const { return 1 / (1 + exp(-2 * k * x)); }
  double value(double x) const { return Definition<Name::logistic>{2 * k}.value(x); }
  double slope(double x) const { return Definition<Name::logistic>{2 * k}.slope(x); }
};

template <>
struct Definition<Name::logistic_growth> {
  double capacity, initial, rate;
  template <class Real>
  Real textbook(const Real& x) const {
    return capacity / (1 + (Real(capacity) - initial) / initial * exp(-rate * x));
  }
  double value(double x) const {
    if (initial == capacity) {
      return capacity;
    }
    return initial < capacity ? capacity * math::sigmoid(-exponent(x)) : -capacity / math::expm1(exponent(x));
  }
  double slope(double x) const {
    if (initial == capacity) {
      return 0;
    }
    const double w = -std::abs(exponent(x));
    const double rise = initial < capacity ? math::sigmoid_slope(w) : -math::exp(w) / (math::expm1(w) * math::expm1(w));
    return capacity * rate * rise;
  }
  // The denominator is 1 + e^w, or 1 - e^w from above the capacity. Next to that pole w needs extra bits.
  long double ratio = static_cast<long double>(capacity) / initial;
  long double offset =
      initial < capacity ? std::log(ratio - 1) : -std::log1p(capacity / (static_cast<long double>(initial) - capacity));
  double exponent(double x) const {
    const double rx = math::damped(x, rate);
    if (initial < capacity) {
      return static_cast<double>(offset) - rx;
    }
    return static_cast<double>(ratio < 0x1p-24 ? (-ratio - rx) - (ratio * ratio * (0.5 + (ratio / 3))) : offset - rx);
  }
};

template <>
struct Definition<Name::generalized_logistic> {
  double alpha;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  auto textbook(const auto& x) const { return pow(1 / (1 + exp(-x)), alpha); }
  double value(double x) const { return math::exp(-alpha * math::softplus(-x)); }
  double slope(double x) const { return alpha * math::exp(-(alpha * math::softplus(-x)) - math::softplus(x)); }
};

template <>
struct Definition<Name::logit> {
  auto textbook(const auto& x) const { return log(x / (1 - x)); }
  double value(double x) const {
    if (x < 0 || x > 1) {
      return NAN;
    }
    return x < 0.25 ? std::log(x / (1 - x)) : std::log1p((2 * x - 1) / (1 - x));
  }
  double slope(double x) const { return x < 0 || x > 1 ? NAN : 1 / std::abs(x * (1 - x)); }
};

template <>
struct Definition<Name::scaled_tanh> {
  double a, k;
  static constexpr Promises promises{.odd = true};
  auto textbook(const auto& x) const { return a * tanh(k * x); }
  double value(double x) const { return a * math::tanh(math::damped(x, k)); }
  double slope(double x) const { return 4 * a * k * math::sigmoid_slope(2 * math::damped(x, k)); }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
