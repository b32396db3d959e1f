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

// dx[i] = dy[i] f'(x[i]) for the same functions.
#define OGEE_FUNCTION(name, ...)                                                                                    \
  inline void name##_backward(std::span<const float> x, std::span<const float> dy, std::span<float> dx,             \
                              OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) accuracy tier = standard) {        \
    detail::check_lengths(#name "_backward", x.size() == dy.size() && x.size() == dx.size());                       \
    detail::check(#name "_backward", ogee_##name##_backward_f32(x.data(), dy.data(), dx.data(), x.size(),           \
                                                                OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier)); \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION

// The same from the saved output y.
#define OGEE_FROM_OUTPUT(name)                                                               \
  inline void name(std::span<const float> y, std::span<const float> dy, std::span<float> dx, \
                   accuracy tier = standard) {                                               \
    detail::check_lengths(#name, y.size() == dy.size() && y.size() == dx.size());            \
    detail::check(#name, ogee_##name##_f32(y.data(), dy.data(), dx.data(), y.size(), tier)); \
  }
OGEE_FROM_OUTPUT(sigmoid_backward_from_output)
OGEE_FROM_OUTPUT(tanh_backward_from_output)
#undef OGEE_FROM_OUTPUT

namespace detail {

// The first extent of n elements in the shape (any, channels, inner).
inline std::size_t prelu_outer(const char* call, std::size_t n, std::size_t channels, std::size_t inner) {
  const std::size_t outer = channels == 0 || inner == 0 ? 0 : n / channels / inner;
  check_lengths(call, outer * channels * inner == n);
  return outer;
}

}  // namespace detail

// Leaky ReLU with a slope for each channel of x, whose shape is (any, slopes.size(), inner).
inline void prelu(std::span<const float> x, std::span<const float> slopes, std::span<float> y, std::size_t inner = 1,
                  accuracy tier = standard) {
  const std::size_t outer = detail::prelu_outer("prelu", x.size(), slopes.size(), inner);
  detail::check_lengths("prelu", x.size() == y.size());
  detail::check("prelu", ogee_prelu_f32(x.data(), slopes.data(), y.data(), outer, slopes.size(), inner, tier));
}

inline void prelu_backward(std::span<const float> x, std::span<const float> slopes, std::span<const float> dy,
                           std::span<float> dx, std::span<float> dslopes, std::size_t inner = 1,
                           accuracy tier = standard) {
  const std::size_t outer = detail::prelu_outer("prelu_backward", x.size(), slopes.size(), inner);
  detail::check_lengths("prelu_backward",
                        x.size() == dy.size() && x.size() == dx.size() && slopes.size() == dslopes.size());
  detail::check("prelu_backward", ogee_prelu_backward_f32(x.data(), slopes.data(), dy.data(), dx.data(), dslopes.data(),
                                                          outer, slopes.size(), inner, tier));
}

}  // namespace ogee
