// The gated functions of gated.def and their gradients, over a real type R, from the element-wise reference.
#pragma once

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "tools/reference/definitions.hpp"
#include "tools/reference/terms.hpp"

namespace ogee::reference::gated {

// The product, or its limit as an infinite factor grows while the other stays 0.
template <class R>
R times(const R& a, const R& b) {
  return (a == 0 && isinf(b)) || (b == 0 && isinf(a)) ? 0 : a * b;
}

template <Name Activation, class R>
Point<R> activate(double gate, auto... parameters) {
  const Definition<Activation, R> entry{parameters...};
  // Further out, the cubic times two huge factors would lift the floor that stands for the tail back into range.
  if (Activation == Name::gelu_tanh && gate < -1000 && !isinf(gate)) {
    gate = -1000;
  }
  Point<R> point{result<R>(entry, false, gate, 1), result<R>(entry, true, gate, 1)};
  // GELU's tail stays off 0, as the others do, so that an infinite factor can tell.
  if (Activation == Name::gelu && point.value == 0 && gate < -1 && !isinf(gate)) {
    point.value = -math::exp(R(gate) * 1000);
  }
  return point;
}

template <class R = double>
Terms<R> swiglu_clamped(double gate, double up, double alpha, double limit) {
  const Point<R> swish = activate<Name::swish, R>(gate > limit ? limit : gate, alpha);
  const double passes = std::abs(up) <= limit ? 1 : 0;
  return {{swish.value, gate > limit ? 0 : swish.slope},
          {R(std::clamp(up, -limit, limit)) + 1, std::isnan(up) ? up : passes}};
}

template <class R>
Terms<R> evaluate(std::string_view name, const catalogue::Parameters& parameters, double gate, double up) {
  if (name == "swiglu_clamped") {
    return swiglu_clamped<R>(gate, up, parameters[0], parameters[1]);
  }
  constexpr std::pair<std::string_view, Point<R> (*)(double)> activations[] = {
      {"glu", activate<Name::sigmoid, R>},
      {"reglu", activate<Name::relu, R>},
      {"geglu", activate<Name::gelu, R>},
      {"geglu_tanh", activate<Name::gelu_tanh, R>},
      {"swiglu", activate<Name::silu, R>}};
  for (const auto& [row, activation] : activations) {
    if (row == name) {
      return {activation(gate), {up, 1}};
    }
  }
  throw std::invalid_argument("the reference lacks a gated function");
}

}  // namespace ogee::reference::gated
