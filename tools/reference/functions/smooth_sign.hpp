// Smooth forms of the sign and the absolute value.
#pragma once

#include "tools/reference/entry.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <>
struct Definition<Name::softsign> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  auto textbook(const auto& x) const { return x / (1 + abs(x)); }
  double value(double x) const { return std::isinf(x) ? std::copysign(1.0, x) : x / (1 + std::abs(x)); }
  double slope(double x) const { return 1 / ((1 + std::abs(x)) * (1 + std::abs(x))); }
};

template <>
struct Definition<Name::algebraic_sigmoid> {
  double k;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  template <class Real>
  Real textbook(const Real& x) const {
    return x * pow(1 + pow(abs(x), k), -1 / Real(k));
  }
  double value(double x) const { return math::algebraic(x, 1, k); }
  double slope(double x) const { return math::algebraic_slope(x, 1, k); }
};

template <>
struct Definition<Name::smooth_sign_root> {
  double eps, k;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  template <class Real>
  Real textbook(const Real& x) const {
    // Divided through by the larger term, as even MPFR cannot hold every power.
    const Real unit = max(abs(x), eps);
    return x / unit * pow(pow(abs(x) / unit, 2 * k) + pow(eps / unit, 2 * k), -1 / Real(2 * k));
  }
  double value(double x) const { return math::algebraic(x, eps, 2 * k); }
  double slope(double x) const { return math::algebraic_slope(x, eps, 2 * k); }
};

template <>
struct Definition<Name::smooth_sign_exp> {
  double mu;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  auto textbook(const auto& x) const { return x / sqrt(x * x + mu * exp(-x)); }
  double value(double x) const {
    if (std::abs(x) > 600) {
      return x > 0 ? 1 : -math::exp(x);
    }
    return x / std::sqrt((x * x) + softening(x));
  }
  double slope(double x) const {
    if (std::abs(x) > 600) {
      return std::copysign(math::exp(-std::abs(x)), x);
    }
    const double g = softening(x);
    const double d = (x * x) + g;
    return g / d * (1 + (x / 2)) / std::sqrt(d);
  }
  double softening(double x) const { return mu * (x < -485 ? std::exp(-x) : math::exp(-x)); }
};

template <>
struct Definition<Name::smooth_sign_cosh> {
  double mu;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  auto textbook(const auto& x) const { return x / sqrt(x * x + mu / (exp(x) + exp(-x))); }
  double value(double x) const {
    return std::abs(x) > 480 ? std::copysign(1.0, x) : x / std::sqrt((x * x) + softening(x));
  }
  double slope(double x) const {
    if (std::abs(x) > 480) {
      return math::exp(-std::abs(x));
    }
    const double g = softening(x);
    const double d = (x * x) + g;
    return g * (1 + (x * math::tanh(x) / 2)) / (d * std::sqrt(d));
  }
  double softening(double x) const {
    const double e = math::exp(-std::abs(x));
    return mu * e / (1 + (e * e));
  }
};

template <>
struct Definition<Name::smooth_abs> {
  double alpha;
  auto textbook(const auto& x) const { return log(exp(alpha * x) + exp(-alpha * x)) / alpha; }
  double value(double x) const { return (std::abs(alpha * x) + math::softplus(-2 * std::abs(alpha * x))) / alpha; }
  double slope(double x) const { return math::tanh(alpha * x); }
};

template <>
struct Definition<Name::smooth_sign_logsumexp> {
  double alpha;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  auto textbook(const auto& x) const { return x / Definition<Name::smooth_abs>{alpha}.textbook(x); }
  double value(double x) const {
    const double t = std::abs(alpha * x);
    return std::copysign(t > 40 ? 1 : t / (t + math::softplus(-2 * t)), alpha * x);
  }
  double slope(double x) const {
    const double t = std::abs(alpha * x);
    if (t > 240) {
      return alpha * math::exp(-2 * t);
    }
    const double excess = math::softplus(-2 * t);
    return alpha * (excess + (2 * t * math::sigmoid(-2 * t))) / ((t + excess) * (t + excess));
  }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
