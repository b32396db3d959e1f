// ogee's functions as a user would write them over a maths library: the short textbook forms,
// whatever they lose in the tails.
//
// Math has exp, expm1, tanh and log1p, may have erf and sigmoid, and inherits from a loop that has
// Scalar, Value, abs, at_least, at_most and over(job, formula).
#pragma once

#include <numbers>

#include "bench/contender.hpp"
#include "bench/rivals/constants.hpp"

namespace ogee::bench {

// x s(z)
template <class Math>
auto times_sigmoid(const auto& x, const auto& z) {
  if constexpr (requires { Math::sigmoid(z); }) {
    return x * Math::sigmoid(z);
  } else {
    return x / (typename Math::Scalar{1} + Math::exp(-z));
  }
}

template <class Math, class T>
auto elu(const auto& x, T alpha) {
  return Math::at_least(x, 0) + (alpha * (Math::exp(Math::at_most(x, 0)) - T{1}));
}

template <class Math>
Call prepare_formula(const Job& job) {
  using T = typename Math::Scalar;
  Call call;
  const auto offer = [&](std::string_view function, auto formula) {
    if (job.function == function) {
      call = Math::over(job, formula);
    }
  };
  const T a = job.argument<T>(0);
  const T b = job.argument<T>(1);

  offer("exp", [](const auto& x) { return Math::exp(x); });
  offer("expm1", [](const auto& x) { return Math::expm1(x); });
  offer("tanh", [](const auto& x) { return Math::tanh(x); });
  if constexpr (requires(typename Math::Value x) { Math::erf(x); }) {
    offer("erf", [](const auto& x) { return Math::erf(x); });
    offer("gelu", [](const auto& x) { return T{0.5} * x * (T{1} + Math::erf(x * (std::numbers::sqrt2_v<T> / 2))); });
  }
  offer("sigmoid", [](const auto& x) { return times_sigmoid<Math>(T{1}, x); });
  offer("silu", [](const auto& x) { return times_sigmoid<Math>(x, x); });
  offer("gelu_tanh", [](const auto& x) {
    constexpr T scale = std::numbers::sqrt2_v<T> * std::numbers::inv_sqrtpi_v<T>;
    return T{0.5} * x * (T{1} + Math::tanh(x * (scale + (scale * static_cast<T>(0.044715) * x * x))));
  });
  offer("gelu_sigmoid", [](const auto& x) { return times_sigmoid<Math>(x, static_cast<T>(gelu_sigmoid_slope) * x); });
  offer("elu", [a](const auto& x) { return elu<Math>(x, a); });
  offer("selu", [](const auto& x) { return static_cast<T>(selu_scale) * elu<Math>(x, static_cast<T>(selu_alpha)); });
  offer("softplus", [a, inverse = 1 / a](const auto& x) {
    return (Math::at_least(a * x, 0) + Math::log1p(Math::exp(-Math::abs(a * x)))) * inverse;
  });
  offer("relu", [](const auto& x) { return Math::at_least(x, 0); });
  offer("relu6", [](const auto& x) { return Math::at_most(Math::at_least(x, 0), 6); });
  offer("clamp", [a, b](const auto& x) { return Math::at_most(Math::at_least(x, a), b); });
  offer("leaky_relu", [a](const auto& x) { return Math::at_least(x, 0) + (a * Math::at_most(x, 0)); });
  return call;
}

// For a library that has float and double.
template <template <class> class Math>
Call prepare_f32_or_f64(const Job& job) {
  if (job.type == Type::f64) {
    return prepare_formula<Math<double>>(job);
  }
  return job.type == Type::f32 ? prepare_formula<Math<float>>(job) : Call();
}

}  // namespace ogee::bench
