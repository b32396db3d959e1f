// Element-wise functions, for C++.
#pragma once

#include "ogee/core.hpp"
#include "ogee/elementwise.h"

namespace ogee {

// y[i] = f(x[i]) for each function f that functions.def lists with its formula and parameters.
#define OGEE_FUNCTION(name, ...)                                                                                      \
  inline void name(std::span<const float> x, std::span<float> y,                                                      \
                   OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) accuracy tier = standard) {                     \
    detail::check_lengths(#name, x.size() == y.size());                                                               \
    detail::check(#name,                                                                                              \
                  ogee_##name##_f32(x.data(), y.data(), x.size(), OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier)); \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION

// Leaky ReLU with a slope for each channel of x, whose shape is (any, slopes.size(), inner).
inline void prelu(std::span<const float> x, std::span<const float> slopes, std::span<float> y, std::size_t inner = 1,
                  accuracy tier = standard) {
  const std::size_t outer = slopes.empty() || inner == 0 ? 0 : x.size() / slopes.size() / inner;
  detail::check_lengths("prelu", x.size() == y.size() && outer * slopes.size() * inner == x.size());
  detail::check("prelu", ogee_prelu_f32(x.data(), slopes.data(), y.data(), outer, slopes.size(), inner, tier));
}

}  // namespace ogee
