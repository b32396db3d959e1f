// The core functions.
#pragma once

#include "tools/reference/entry.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <class R>
struct Definition<Name::exp, R> {
  static constexpr Promises promises{.lowest = 0, .relative_when_fast = true};
  R textbook(const R& x) const { return exp(x); }
  R value(const R& x) const { return math::exp(x); }
  R slope(const R& x) const { return math::exp(x); }
};

template <class R>
struct Definition<Name::expm1, R> {
  R textbook(const R& x) const { return exp(x) - 1; }
  R value(const R& x) const { return math::expm1(x); }
  R slope(const R& x) const { return math::exp(x); }
};

template <class R>
struct Definition<Name::tanh, R> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  R textbook(const R& x) const { return tanh(x); }
  R value(const R& x) const { return math::tanh(x); }
  R slope(const R& x) const { return 4 * math::sigmoid_slope(2 * x); }
};

template <class R>
struct Definition<Name::erf, R> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  R textbook(const R& x) const { return erf(x); }
  R value(const R& x) const { return math::erf(x); }
  R slope(const R& x) const { return 2 * math::inv_sqrtpi<R>() * math::exp(-x * x); }
};

template <class R>
struct Definition<Name::sigmoid, R> {
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  R textbook(const R& x) const { return 1 / (1 + exp(-x)); }
  R value(const R& x) const { return math::sigmoid(x); }
  R slope(const R& x) const { return math::sigmoid_slope(x); }
};

template <class R>
struct Definition<Name::silu, R> {
  R textbook(const R& x) const { return x / (1 + exp(-x)); }
  R value(const R& x) const { return math::damped(x, math::sigmoid(x)); }
  R slope(const R& x) const { return math::silu_slope(x); }
  Interval near_root() const { return {math::root_of_slope<R>(*this, -2, 0), 0.25}; }
  Course course() const { return valley(near_root().centre); }
};

template <class R>
struct Definition<Name::gelu, R> {
  R textbook(const R& x) const { return x / 2 * (1 + erf(x / sqrt(R(2)))); }
  R value(const R& x) const { return math::damped(x, math::normal_cdf(x)); }
  R slope(const R& x) const { return math::normal_cdf(x) + math::damped(x, math::normal_density(x)); }
  Interval near_root() const { return {math::root_of_slope<R>(*this, -2, 0), 0.25}; }
  Course course() const { return valley(near_root().centre); }
};

template <class R>
struct Definition<Name::gelu_tanh, R> {
  R textbook(const R& x) const { return x / 2 * (1 + tanh(sqrt(2 / R::pi()) * (x + R("0.044715") * x * x * x))); }
  // (1 + tanh(u)) / 2 is s(2 u).
  R value(const R& x) const { return math::damped(x, math::sigmoid(2 * math::gelu_cubic(x))); }
  R slope(const R& x) const {
    const R u = 2 * math::gelu_cubic(x);
    return math::sigmoid(u) + math::damped(2 * x * math::gelu_cubic_slope(x), math::sigmoid_slope(u));
  }
  Interval near_root() const { return {math::root_of_slope<R>(*this, -2, 0), 0.25}; }
  Course course() const { return valley(near_root().centre); }
};

template <class R>
struct Definition<Name::gelu_sigmoid, R> {
  R textbook(const R& x) const { return x / (1 + exp(-R("1.702") * x)); }
  R value(const R& x) const { return math::damped(x, math::sigmoid(R(1702) / 1000 * x)); }
  R slope(const R& x) const { return math::silu_slope(R(1702) / 1000 * x); }
  Interval near_root() const { return {math::root_of_slope<R>(*this, -2, 0), 0.25}; }
  Course course() const { return valley(near_root().centre); }
};

template <class R>
struct Definition<Name::elu, R> {
  R alpha;
  R textbook(const R& x) const { return x > 0 ? x : alpha * (exp(x) - 1); }
  R value(const R& x) const { return x > 0 ? x : alpha * math::expm1(x); }
  R slope(const R& x) const { return x > 0 ? 1 : alpha * math::exp(x); }
  Course course() const { return alpha < 0 ? valley(0) : rising; }
};

template <class R>
struct Definition<Name::selu, R> {
  R textbook(const R& x) const {
    return R("1.0507009873554804934") * (x > 0 ? x : R("1.6732632423543772848") * (exp(x) - 1));
  }
  R value(const R& x) const { return scale() * elu().value(x); }
  R slope(const R& x) const { return scale() * elu().slope(x); }
  static R scale() { return static_cast<R>(1.0507009873554804934L); }
  static Definition<Name::elu, R> elu() { return {static_cast<R>(1.6732632423543772848L)}; }
};

template <class R>
struct Definition<Name::softplus, R> {
  R beta;
  R textbook(const R& x) const { return log(1 + exp(beta * x)) / beta; }
  R value(const R& x) const { return math::softplus(beta * x) / beta; }
  R slope(const R& x) const { return math::sigmoid(beta * x); }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
