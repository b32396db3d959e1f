// Functions made of straight lines and parabolas.
#pragma once

#include "tools/reference/entry.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <>
struct Definition<Name::relu> {
  static constexpr Promises promises{.correctly_rounded = true};
  auto textbook(const auto& x) const { return max(x, 0); }
  double value(double x) const { return x > 0 ? x : 0; }
  double slope(double x) const { return x > 0 ? 1 : 0; }
};

template <>
struct Definition<Name::relu6> {
  static constexpr Promises promises{.correctly_rounded = true};
  auto textbook(const auto& x) const { return min(max(x, 0), 6); }
  double value(double x) const { return std::clamp(x, 0.0, 6.0); }
  double slope(double x) const { return x > 0 && x < 6 ? 1 : 0; }
};

template <>
struct Definition<Name::clamp> {
  double lo, hi;
  static constexpr Promises promises{.correctly_rounded = true};
  auto textbook(const auto& x) const { return min(max(x, lo), hi); }
  double value(double x) const { return std::clamp(x, lo, hi); }
  double slope(double x) const { return x >= lo && x <= hi ? 1 : 0; }
};

template <>
struct Definition<Name::leaky_relu> {
  double leak;
  static constexpr Promises promises{.correctly_rounded = true};
  auto textbook(const auto& x) const { return x > 0 ? x : leak * x; }
  double value(double x) const { return x > 0 ? x : math::damped(x, leak); }
  double slope(double x) const { return x > 0 ? 1 : leak; }
};

template <>
struct Definition<Name::thresholded_relu> {
  double theta;
  static constexpr Promises promises{.correctly_rounded = true};
  template <class Real>
  Real textbook(const Real& x) const {
    return x > theta ? x : Real(0.0);
  }
  double value(double x) const { return x > theta ? x : 0; }
  double slope(double x) const { return x > theta ? 1 : 0; }
};

template <>
struct Definition<Name::relu_squared> {
  static constexpr Promises promises{.correctly_rounded = true};
  auto textbook(const auto& x) const { return max(x, 0) * max(x, 0); }
  double value(double x) const { return x > 0 ? x * x : 0; }
  double slope(double x) const { return x > 0 ? 2 * x : 0; }
};

template <>
struct Definition<Name::identity> {
  static constexpr Promises promises{.odd = true, .correctly_rounded = true};
  auto textbook(const auto& x) const { return x; }
  double value(double x) const { return x; }
  double slope(double /*x*/) const { return 1; }
};

template <>
struct Definition<Name::sign> {
  static constexpr Promises promises{.odd = true, .correctly_rounded = true};
  template <class Real>
  Real textbook(const Real& x) const {
    return Real(x > 0 ? 1 : 0) - Real(0 > x ? 1 : 0);
  }
  double value(double x) const { return x == 0 ? x : std::copysign(1.0, x); }
  double slope(double /*x*/) const { return 0; }
};

template <>
struct Definition<Name::heaviside> {
  static constexpr Promises promises{.correctly_rounded = true};
  template <class Real>
  Real textbook(const Real& x) const {
    return Real(x > 0 ? 1 : 0);
  }
  double value(double x) const { return x > 0 ? 1 : 0; }
  double slope(double /*x*/) const { return 0; }
};

template <>
struct Definition<Name::hardsigmoid> {
  double alpha, beta;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  auto textbook(const auto& x) const { return min(max(alpha * x + beta, 0), 1); }
  double value(double x) const { return std::clamp(math::damped(x, alpha) + beta, 0.0, 1.0); }
  double slope(double x) const {
    const double a = math::damped(x, alpha);
    // The sum may round to 1 from below. Taking the 1 from its larger term is then exact.
    const bool below_1 = std::abs(a) > std::abs(beta) ? a - 1 < -beta : beta - 1 < -a;
    return a > -beta && below_1 ? alpha : 0;
  }
};

template <>
struct Definition<Name::hardswish> {
  auto textbook(const auto& x) const { return x * min(max(x + 3, 0), 6) / 6; }
  double value(double x) const { return math::damped(x, std::clamp(x + 3, 0.0, 6.0) / 6); }
  double slope(double x) const {
    if (x <= -3) {
      return 0;
    }
    return x < 3 ? (2 * x + 3) / 6 : 1;
  }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
