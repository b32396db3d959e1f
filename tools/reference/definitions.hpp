// The reference for each row of functions.def. It shares nothing with the kernels. An entry has:
//
//   members    the row's parameters, in order
//   textbook   the plain formula over any real type; the tests evaluate it in MPFR to check value
//   value      the same in double, free of cancellation and right at infinities; x is never NaN
//   promises   optional: what holds besides the tier's bound
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "tools/catalogue/catalogue.hpp"
#include "tools/reference/math.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::reference {

enum class Name : std::uint8_t {
#define OGEE_FUNCTION(name, ...) name,
#include "ogee/functions.def"
#undef OGEE_FUNCTION
};

template <Name>
struct Definition;

// Entries without parameters keep the shape of those with them.
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <>
struct Definition<Name::exp> {
  static constexpr Promises promises{.lowest = 0, .relative_when_fast = true};
  auto textbook(const auto& x) const { return exp(x); }
  double value(double x) const { return math::exp(x); }
};

template <>
struct Definition<Name::expm1> {
  auto textbook(const auto& x) const { return exp(x) - 1; }
  double value(double x) const { return math::expm1(x); }
};

template <>
struct Definition<Name::tanh> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  auto textbook(const auto& x) const { return tanh(x); }
  double value(double x) const { return math::tanh(x); }
};

template <>
struct Definition<Name::erf> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  auto textbook(const auto& x) const { return erf(x); }
  double value(double x) const { return math::erf(x); }
};

template <>
struct Definition<Name::sigmoid> {
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  auto textbook(const auto& x) const { return 1 / (1 + exp(-x)); }
  double value(double x) const { return math::sigmoid(x); }
};

template <>
struct Definition<Name::silu> {
  auto textbook(const auto& x) const { return x / (1 + exp(-x)); }
  double value(double x) const { return math::damped(x, math::sigmoid(x)); }
};

template <>
struct Definition<Name::gelu> {
  template <class Real>
  Real textbook(const Real& x) const {
    return x / 2 * (1 + erf(x / sqrt(Real(2))));
  }
  double value(double x) const { return math::damped(x, math::normal_cdf(x)); }
};

template <>
struct Definition<Name::gelu_tanh> {
  template <class Real>
  Real textbook(const Real& x) const {
    return x / 2 * (1 + tanh(sqrt(2 / Real::pi()) * (x + Real("0.044715") * x * x * x)));
  }
  // (1 + tanh(u)) / 2 is s(2 u).
  double value(double x) const {
    const double u = std::numbers::sqrt2 * std::numbers::inv_sqrtpi * (x + (0.044715 * x * x * x));
    return math::damped(x, math::sigmoid(2 * u));
  }
};

template <>
struct Definition<Name::gelu_sigmoid> {
  template <class Real>
  Real textbook(const Real& x) const {
    return x / (1 + exp(-Real("1.702") * x));
  }
  double value(double x) const { return math::damped(x, math::sigmoid(1.702 * x)); }
};

template <>
struct Definition<Name::elu> {
  double alpha;
  auto textbook(const auto& x) const { return x > 0 ? x : alpha * (exp(x) - 1); }
  double value(double x) const { return x > 0 ? x : alpha * math::expm1(x); }
};

template <>
struct Definition<Name::selu> {
  template <class Real>
  Real textbook(const Real& x) const {
    return Real("1.0507009873554804934") * (x > 0 ? x : Real("1.6732632423543772848") * (exp(x) - 1));
  }
  double value(double x) const { return 1.0507009873554804934 * Definition<Name::elu>{1.6732632423543772848}.value(x); }
};

template <>
struct Definition<Name::softplus> {
  double beta;
  auto textbook(const auto& x) const { return log(1 + exp(beta * x)) / beta; }
  double value(double x) const { return math::softplus(beta * x) / beta; }
};

template <>
struct Definition<Name::relu> {
  static constexpr Promises promises{.correctly_rounded = true};
  auto textbook(const auto& x) const { return max(x, 0); }
  double value(double x) const { return x > 0 ? x : 0; }
};

template <>
struct Definition<Name::relu6> {
  static constexpr Promises promises{.correctly_rounded = true};
  auto textbook(const auto& x) const { return min(max(x, 0), 6); }
  double value(double x) const { return std::clamp(x, 0.0, 6.0); }
};

template <>
struct Definition<Name::clamp> {
  double lo, hi;
  static constexpr Promises promises{.correctly_rounded = true};
  auto textbook(const auto& x) const { return min(max(x, lo), hi); }
  double value(double x) const { return std::clamp(x, lo, hi); }
};

template <>
struct Definition<Name::leaky_relu> {
  double slope;
  static constexpr Promises promises{.correctly_rounded = true};
  auto textbook(const auto& x) const { return x > 0 ? x : slope * x; }
  double value(double x) const { return x > 0 ? x : math::damped(x, slope); }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)

// Calls visitor with the function's entry, its members set to the arguments.
template <class Visitor>
void visit(const catalogue::Function& function, const catalogue::Arguments& arguments, Visitor visitor) {
  const float* next = arguments.data();
#define OGEE_NEXT(name, rule, usual) *next++,
#define OGEE_FUNCTION(row, ...)                                              \
  if (function.name == #row) {                                               \
    visitor(Definition<Name::row>{OGEE_PARAMETERS(OGEE_NEXT, __VA_ARGS__)}); \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_NEXT
}

}  // namespace ogee::reference
