// ogee's functions as a user would write them over a maths library: the short textbook forms,
// whatever they lose in the tails.
//
// Math has exp, expm1, tanh and log1p, may have erf and sigmoid, and inherits from a loop that has
// abs, at_least, at_most and over(job, formula).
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
    return x / (1.0F + Math::exp(-z));
  }
}

template <class Math>
auto elu(const auto& x, float alpha) {
  return Math::at_least(x, 0.0F) + (alpha * (Math::exp(Math::at_most(x, 0.0F)) - 1.0F));
}

template <class Math>
Call prepare_formula(const Job& job) {
  Call call;
  const auto offer = [&](std::string_view function, auto formula) {
    if (job.function == function) {
      call = Math::over(job, formula);
    }
  };
  const float a = job.arguments[0];
  const float b = job.arguments[1];

  offer("exp", [](const auto& x) { return Math::exp(x); });
  offer("expm1", [](const auto& x) { return Math::expm1(x); });
  offer("tanh", [](const auto& x) { return Math::tanh(x); });
  if constexpr (requires(typename Math::Value x) { Math::erf(x); }) {
    offer("erf", [](const auto& x) { return Math::erf(x); });
    offer("gelu", [](const auto& x) { return 0.5F * x * (1.0F + Math::erf(x * (std::numbers::sqrt2_v<float> / 2))); });
  }
  offer("sigmoid", [](const auto& x) { return times_sigmoid<Math>(1.0F, x); });
  offer("silu", [](const auto& x) { return times_sigmoid<Math>(x, x); });
  offer("gelu_tanh", [](const auto& x) {
    constexpr float scale = std::numbers::sqrt2_v<float> * std::numbers::inv_sqrtpi_v<float>;
    return 0.5F * x * (1.0F + Math::tanh(x * (scale + (scale * 0.044715F * x * x))));
  });
  offer("gelu_sigmoid", [](const auto& x) { return times_sigmoid<Math>(x, gelu_sigmoid_slope * x); });
  offer("elu", [a](const auto& x) { return elu<Math>(x, a); });
  offer("selu", [](const auto& x) { return selu_scale * elu<Math>(x, selu_alpha); });
  offer("softplus", [a, inverse = 1 / a](const auto& x) {
    return (Math::at_least(a * x, 0.0F) + Math::log1p(Math::exp(-Math::abs(a * x)))) * inverse;
  });
  offer("relu", [](const auto& x) { return Math::at_least(x, 0.0F); });
  offer("relu6", [](const auto& x) { return Math::at_most(Math::at_least(x, 0.0F), 6.0F); });
  offer("clamp", [a, b](const auto& x) { return Math::at_most(Math::at_least(x, a), b); });
  offer("leaky_relu", [a](const auto& x) { return Math::at_least(x, 0.0F) + (a * Math::at_most(x, 0.0F)); });
  return call;
}

}  // namespace ogee::bench
