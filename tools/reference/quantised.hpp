// Quantised values, in double.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "ogee/quantised.h"

namespace ogee::reference::quantised {

inline int integer_of(std::uint8_t byte, const ogee_quantisation& form) {
  return form.type == OGEE_INT8 && byte > 127 ? byte - 256 : byte;
}

inline double value_of(std::uint8_t byte, const ogee_quantisation& form) {
  return static_cast<double>(form.scale) * (integer_of(byte, form) - form.zero_point);
}

// How far a byte lies from an exact value that has been saturated. A correctly rounded one is within 1/2.
inline double steps_between(std::uint8_t byte, double exact, const ogee_quantisation& form) {
  const double steps = form.zero_point + (std::isnan(exact) ? 0 : exact / form.scale);
  const double lowest = form.type == OGEE_INT8 ? -128 : 0;
  return std::abs(integer_of(byte, form) - std::clamp(steps, lowest, lowest + 255));
}

inline std::vector<double> softmax(std::span<const std::uint8_t> row, const ogee_quantisation& form) {
  std::vector<double> y(row.size());
  std::ranges::transform(row, y.begin(), [&](std::uint8_t byte) { return value_of(byte, form); });
  std::ranges::transform(y, y.begin(), [top = std::ranges::max(y)](double x) { return std::exp(x - top); });
  std::ranges::transform(y, y.begin(), [sum = std::accumulate(y.begin(), y.end(), 0.0)](double e) { return e / sum; });
  return y;
}

}  // namespace ogee::reference::quantised
