// The gated functions of gated.def and their gradients, from libm in double.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ogee::reference::gated {

// A function's value and derivative at one point.
struct Point {
  double value;
  double slope;
};

// The result is activation.value factor.value.
struct Terms {
  Point activation;  // of the gate
  Point factor;      // of up
};

// The product, or its limit as an infinite factor grows while the other stays 0.
inline double times(double a, double b) { return (a == 0 && std::isinf(b)) || (b == 0 && std::isinf(a)) ? 0 : a * b; }

namespace detail {

// A tail that is not 0 stays above 0, so that an infinite factor can tell. No finite float can.
inline double afloat(double tail, double x) { return std::isinf(x) ? tail : std::max(tail, 1e-300); }

inline Point sigmoid(double t) {
  const double rising = afloat(1 / (1 + std::exp(-t)), t);
  return {rising, rising * afloat(1 / (1 + std::exp(t)), t)};
}

// x F(x)
inline Point times_x(double x, Point distribution) {
  return {times(x, distribution.value), distribution.value + times(x, distribution.slope)};
}

// x s(t), where t grows with x at the given rate.
inline Point times_sigmoid(double x, double t, double rate) {
  const Point s = sigmoid(t);
  return times_x(x, {s.value, times(s.slope, rate)});
}

}  // namespace detail

inline Terms glu(double gate, double up) { return {detail::sigmoid(gate), {up, 1}}; }

inline Terms reglu(double gate, double up) {
  const Point off = std::isnan(gate) ? Point{gate, gate} : Point{0, 0};
  return {gate > 0 ? Point{gate, 1} : off, {up, 1}};
}

inline Terms geglu(double gate, double up) {
  const double cdf = std::erfc(-gate / std::numbers::sqrt2) / 2;
  const double density = std::exp(-gate * gate / 2) / std::sqrt(2 * std::numbers::pi);
  return {detail::times_x(gate, {detail::afloat(cdf, gate), detail::afloat(density, gate)}), {up, 1}};
}

// (1 + tanh u) / 2 is s(2 u), which does not cancel.
inline Terms geglu_tanh(double gate, double up) {
  const double k = 2 * std::sqrt(2 / std::numbers::pi);
  const double square = 0.044715 * gate * gate;
  return {detail::times_sigmoid(gate, k * gate * (1 + square), k * (1 + 3 * square)), {up, 1}};
}

inline Terms swiglu(double gate, double up) { return {detail::times_sigmoid(gate, gate, 1), {up, 1}}; }

inline Terms swiglu_clamped(double gate, double up, double alpha, double limit) {
  const double g = gate > limit ? limit : gate;
  const Point swish = detail::times_sigmoid(g, alpha * g, alpha);
  const double passes = std::abs(up) <= limit ? 1 : 0;
  return {{swish.value, gate > limit ? 0 : swish.slope},
          {std::clamp(up, -limit, limit) + 1, std::isnan(up) ? up : passes}};
}

}  // namespace ogee::reference::gated
