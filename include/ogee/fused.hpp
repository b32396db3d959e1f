// Gated and biased activations, for C++. ogee/fused.h says what each call does.
#pragma once

#include "ogee/core.hpp"
#include "ogee/fused.h"

namespace ogee {

// For each function of gated.def:
//
//   swiglu(gate, up, y);
//   swiglu_halves(x, y, cols);  // each row of x is cols of gate and then cols of up
//   swiglu_backward(gate, up, dy, d_gate, d_up);
#define OGEE_GATED(name, ...)                                                                                       \
  inline void name(std::span<const float> gate, std::span<const float> up, std::span<float> y,                      \
                   OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) accuracy tier = standard) {                   \
    detail::check_lengths(#name, gate.size() == y.size() && up.size() == y.size());                                 \
    detail::check(#name, ogee_##name##_f32(gate.data(), up.data(), y.data(), y.size(),                              \
                                           OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier));                      \
  }                                                                                                                 \
  inline void name##_halves(std::span<const float> x, std::span<float> y, std::size_t cols,                         \
                            OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) accuracy tier = standard) {          \
    const std::size_t rows = cols == 0 ? 0 : y.size() / cols;                                                       \
    detail::check_lengths(#name "_halves", rows* cols == y.size() && x.size() == 2 * y.size());                     \
    detail::check(#name "_halves", ogee_##name##_strided_f32(x.data(), x.data() + (rows == 0 ? 0 : cols), y.data(), \
                                                             rows, cols, 2 * cols, 2 * cols, cols,                  \
                                                             OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier));    \
  }                                                                                                                 \
  inline void name##_backward(std::span<const float> gate, std::span<const float> up, std::span<const float> dy,    \
                              std::span<float> d_gate, std::span<float> d_up,                                       \
                              OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) accuracy tier = standard) {        \
    const std::size_t n = gate.size();                                                                              \
    detail::check_lengths(#name "_backward",                                                                        \
                          up.size() == n && dy.size() == n && d_gate.size() == n && d_up.size() == n);              \
    detail::check(#name "_backward",                                                                                \
                  ogee_##name##_backward_f32(gate.data(), up.data(), dy.data(), d_gate.data(), d_up.data(), n,      \
                                             OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier));                    \
  }
#include "ogee/gated.def"
#undef OGEE_GATED

// For each function of functions.def, bias_gelu(x, bias, y), where x is rows as long as the bias.
#define OGEE_FUNCTION(name, ...)                                                                            \
  inline void bias_##name(std::span<const float> x, std::span<const float> bias, std::span<float> y,        \
                          OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) accuracy tier = standard) {    \
    const std::size_t rows = bias.empty() ? 0 : x.size() / bias.size();                                     \
    detail::check_lengths("bias_" #name, x.size() == y.size() && rows * bias.size() == x.size());           \
    detail::check("bias_" #name, ogee_bias_##name##_f32(x.data(), bias.data(), y.data(), rows, bias.size(), \
                                                        OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier)); \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION

}  // namespace ogee
