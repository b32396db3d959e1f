// The core functions.
#pragma once

#include "tools/reference/entry.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <>
struct Definition<Name::exp> {
  static constexpr Promises promises{.lowest = 0, .relative_when_fast = true};
  auto textbook(const auto& x) const { return exp(x); }
  double value(double x) const { return math::exp(x); }
  double slope(double x) const { return math::exp(x); }
};

template <>
struct Definition<Name::expm1> {
  auto textbook(const auto& x) const { return exp(x) - 1; }
  double value(double x) const { return math::expm1(x); }
  double slope(double x) const { return math::exp(x); }
};

template <>
struct Definition<Name::tanh> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  auto textbook(const auto& x) const { return tanh(x); }
  double value(double x) const { return math::tanh(x); }
  double slope(double x) const { return 4 * math::sigmoid_slope(2 * x); }
};

template <>
struct Definition<Name::erf> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  auto textbook(const auto& x) const { return erf(x); }
  double value(double x) const { return math::erf(x); }
  double slope(double x) const { return 2 * std::numbers::inv_sqrtpi * math::exp(-x * x); }
};

template <>
struct Definition<Name::sigmoid> {
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  auto textbook(const auto& x) const { return 1 / (1 + exp(-x)); }
  double value(double x) const { return math::sigmoid(x); }
  double slope(double x) const { return math::sigmoid_slope(x); }
};

template <>
struct Definition<Name::silu> {
  auto textbook(const auto& x) const { return x / (1 + exp(-x)); }
  double value(double x) const { return math::damped(x, math::sigmoid(x)); }
  double slope(double x) const { return math::silu_slope(x); }
  Interval near_root() const { return {math::root_of_slope(*this, -2, 0), 0.25}; }
};

template <>
struct Definition<Name::gelu> {
  template <class Real>
  Real textbook(const Real& x) const {
    return x / 2 * (1 + erf(x / sqrt(Real(2))));
  }
  double value(double x) const { return math::damped(x, math::normal_cdf(x)); }
  double slope(double x) const { return math::normal_cdf(x) + math::damped(x, math::normal_density(x)); }
  Interval near_root() const { return {math::root_of_slope(*this, -2, 0), 0.25}; }
};

template <>
struct Definition<Name::gelu_tanh> {
  template <class Real>
  Real textbook(const Real& x) const {
    return x / 2 * (1 + tanh(sqrt(2 / Real::pi()) * (x + Real("0.044715") * x * x * x)));
  }
  // (1 + tanh(u)) / 2 is s(2 u).
  double value(double x) const { return math::damped(x, math::sigmoid(2 * math::gelu_cubic(x))); }
  double slope(double x) const {
    const double u = 2 * math::gelu_cubic(x);
    return math::sigmoid(u) + math::damped(2 * x * math::gelu_cubic_slope(x), math::sigmoid_slope(u));
  }
  Interval near_root() const { return {math::root_of_slope(*this, -2, 0), 0.25}; }
};

template <>
struct Definition<Name::gelu_sigmoid> {
  template <class Real>
  Real textbook(const Real& x) const {
    return x / (1 + exp(-Real("1.702") * x));
  }
  double value(double x) const { return math::damped(x, math::sigmoid(1.702 * x)); }
  double slope(double x) const { return math::silu_slope(1.702 * x); }
  Interval near_root() const { return {math::root_of_slope(*this, -2, 0), 0.25}; }
};

template <>
struct Definition<Name::elu> {
  double alpha;
  auto textbook(const auto& x) const { return x > 0 ? x : alpha * (exp(x) - 1); }
  double value(double x) const { return x > 0 ? x : alpha * math::expm1(x); }
  double slope(double x) const { return x > 0 ? 1 : alpha * math::exp(x); }
};

template <>
struct Definition<Name::selu> {
  template <class Real>
  Real textbook(const Real& x) const {
    return Real("1.0507009873554804934") * (x > 0 ? x : Real("1.6732632423543772848") * (exp(x) - 1));
  }
  double value(double x) const { return 1.0507009873554804934 * Definition<Name::elu>{1.6732632423543772848}.value(x); }
  double slope(double x) const { return 1.0507009873554804934 * Definition<Name::elu>{1.6732632423543772848}.slope(x); }
};

template <>
struct Definition<Name::softplus> {
  double beta;
  auto textbook(const auto& x) const { return log(1 + exp(beta * x)) / beta; }
  double value(double x) const { return math::softplus(beta * x) / beta; }
  double slope(double x) const { return math::sigmoid(beta * x); }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
