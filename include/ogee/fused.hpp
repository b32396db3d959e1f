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
#define OGEE_TYPED(type, T, Real, name, ...)                                                                           \
  inline void name(OGEE_IN(type) gate, OGEE_IN(type) up, OGEE_OUT(type) y,                                             \
                   OGEE_DECLARE(Real, __VA_ARGS__) accuracy tier = standard) {                                         \
    detail::check_lengths(#name, gate.size() == y.size() && up.size() == y.size());                                    \
    detail::check(#name, ogee_##name##_##type(detail::data(gate), detail::data(up), detail::data(y), y.size(),         \
                                              OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier));                      \
  }                                                                                                                    \
  inline void name##_halves(OGEE_IN(type) x, OGEE_OUT(type) y, std::size_t cols,                                       \
                            OGEE_DECLARE(Real, __VA_ARGS__) accuracy tier = standard) {                                \
    const std::size_t rows = cols == 0 ? 0 : y.size() / cols;                                                          \
    detail::check_lengths(#name "_halves", rows* cols == y.size() && x.size() == 2 * y.size());                        \
    detail::check(#name "_halves",                                                                                     \
                  ogee_##name##_strided_##type(detail::data(x), detail::data(x) + (rows == 0 ? 0 : cols),              \
                                               detail::data(y), rows, cols, 2 * cols, 2 * cols, cols,                  \
                                               OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier));                     \
  }                                                                                                                    \
  inline void name##_backward(OGEE_IN(type) gate, OGEE_IN(type) up, OGEE_IN(type) dy, OGEE_OUT(type) d_gate,           \
                              OGEE_OUT(type) d_up, OGEE_DECLARE(Real, __VA_ARGS__) accuracy tier = standard) {         \
    const std::size_t n = gate.size();                                                                                 \
    detail::check_lengths(#name "_backward",                                                                           \
                          up.size() == n && dy.size() == n && d_gate.size() == n && d_up.size() == n);                 \
    detail::check(#name "_backward", ogee_##name##_backward_##type(                                                    \
                                         detail::data(gate), detail::data(up), detail::data(dy), detail::data(d_gate), \
                                         detail::data(d_up), n, OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier));    \
  }
#define OGEE_GATED(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
#include "ogee/gated.def"
#undef OGEE_GATED
#undef OGEE_TYPED

// For each function of functions.def, bias_gelu(x, bias, y), where x is rows as long as the bias.
#define OGEE_TYPED(type, T, Real, name, ...)                                                                         \
  inline void bias_##name(OGEE_IN(type) x, OGEE_IN(type) bias, OGEE_OUT(type) y,                                     \
                          OGEE_DECLARE(Real, __VA_ARGS__) accuracy tier = standard) {                                \
    const std::size_t rows = bias.empty() ? 0 : x.size() / bias.size();                                              \
    detail::check_lengths("bias_" #name, x.size() == y.size() && rows * bias.size() == x.size());                    \
    detail::check("bias_" #name,                                                                                     \
                  ogee_bias_##name##_##type(detail::data(x), detail::data(bias), detail::data(y), rows, bias.size(), \
                                            OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier));                      \
  }
#define OGEE_FUNCTION(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_TYPED

}  // namespace ogee
