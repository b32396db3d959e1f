// Element-wise functions, for C++.
#pragma once

#include "ogee/core.hpp"
#include "ogee/elementwise.h"

namespace ogee {

// For each function f that functions.def lists with its formula and parameters, over spans of float, double,
// ogee::f16 or ogee::bf16:
//
//   elu(x, y, alpha);                // y[i] = f(x[i])
//   elu_backward(x, dy, dx, alpha);  // dx[i] = dy[i] f'(x[i])
#define OGEE_TYPED(type, T, Real, name, ...)                                                                      \
  inline void name(OGEE_IN(type) x, OGEE_OUT(type) y, OGEE_DECLARE(Real, __VA_ARGS__) accuracy tier = standard) { \
    detail::check_lengths(#name, x.size() == y.size());                                                           \
    detail::check(#name, ogee_##name##_##type(detail::data(x), detail::data(y), x.size(),                         \
                                              OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier));                 \
  }                                                                                                               \
  inline void name##_backward(OGEE_IN(type) x, OGEE_IN(type) dy, OGEE_OUT(type) dx,                               \
                              OGEE_DECLARE(Real, __VA_ARGS__) accuracy tier = standard) {                         \
    detail::check_lengths(#name "_backward", x.size() == dy.size() && x.size() == dx.size());                     \
    detail::check(#name "_backward",                                                                              \
                  ogee_##name##_backward_##type(detail::data(x), detail::data(dy), detail::data(dx), x.size(),    \
                                                OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier));               \
  }
#define OGEE_FUNCTION(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_TYPED

// The same from the saved output y.
#define OGEE_TYPED(type, T, Real, name)                                                                              \
  inline void name(OGEE_IN(type) y, OGEE_IN(type) dy, OGEE_OUT(type) dx, accuracy tier = standard) {                 \
    detail::check_lengths(#name, y.size() == dy.size() && y.size() == dx.size());                                    \
    detail::check(#name, ogee_##name##_##type(detail::data(y), detail::data(dy), detail::data(dx), y.size(), tier)); \
  }
OGEE_TYPES(OGEE_TYPED, sigmoid_backward_from_output)
OGEE_TYPES(OGEE_TYPED, tanh_backward_from_output)
#undef OGEE_TYPED

namespace detail {

// The first extent of n elements in the shape (any, channels, inner).
inline std::size_t prelu_outer(const char* call, std::size_t n, std::size_t channels, std::size_t inner) {
  const std::size_t outer = channels == 0 || inner == 0 ? 0 : n / channels / inner;
  check_lengths(call, outer * channels * inner == n);
  return outer;
}

}  // namespace detail

// Leaky ReLU with a slope for each channel of x, whose shape is (any, slopes.size(), inner).
#define OGEE_TYPED(type, ...)                                                                                      \
  inline void prelu(OGEE_IN(type) x, OGEE_IN(type) slopes, OGEE_OUT(type) y, std::size_t inner = 1,                \
                    accuracy tier = standard) {                                                                    \
    const std::size_t outer = detail::prelu_outer("prelu", x.size(), slopes.size(), inner);                        \
    detail::check_lengths("prelu", x.size() == y.size());                                                          \
    detail::check("prelu", ogee_prelu_##type(detail::data(x), detail::data(slopes), detail::data(y), outer,        \
                                             slopes.size(), inner, tier));                                         \
  }                                                                                                                \
  inline void prelu_backward(OGEE_IN(type) x, OGEE_IN(type) slopes, OGEE_IN(type) dy, OGEE_OUT(type) dx,           \
                             OGEE_OUT(type) dslopes, std::size_t inner = 1, accuracy tier = standard) {            \
    const std::size_t outer = detail::prelu_outer("prelu_backward", x.size(), slopes.size(), inner);               \
    detail::check_lengths("prelu_backward",                                                                        \
                          x.size() == dy.size() && x.size() == dx.size() && slopes.size() == dslopes.size());      \
    detail::check("prelu_backward", ogee_prelu_backward_##type(                                                    \
                                        detail::data(x), detail::data(slopes), detail::data(dy), detail::data(dx), \
                                        detail::data(dslopes), outer, slopes.size(), inner, tier));                \
  }
OGEE_TYPES(OGEE_TYPED, )
#undef OGEE_TYPED

}  // namespace ogee
