/* Gated and biased activations. */
#ifndef OGEE_FUSED_H
#define OGEE_FUSED_H

#include "ogee/core.h"

OGEE_BEGIN_C

/* y[i] = f(gate[i]) up[i], for each function that gated.def lists with its formula and parameters:
 *
 *   ogee_status ogee_swiglu_f32(const float* gate, const float* up, float* y, size_t n, ogee_accuracy accuracy);
 *
 * The same over rows that lie a stride apart, such as the two halves of each row of one array. Strides
 * count elements, and 0 stands for cols:
 *
 *   ogee_status ogee_swiglu_strided_f32(const float* gate, const float* up, float* y, size_t rows, size_t cols,
 *                                       size_t gate_stride, size_t up_stride, size_t y_stride,
 *                                       ogee_accuracy accuracy);
 *
 * Both gradients in one pass, d_gate = dy f'(gate) up and d_up = dy f(gate):
 *
 *   ogee_status ogee_swiglu_backward_f32(const float* gate, const float* up, const float* dy, float* d_gate,
 *                                        float* d_up, size_t n, ogee_accuracy accuracy);
 *
 * Parameters come before the accuracy. An output may replace any one input. */
#define OGEE_TYPED(type, T, Real, name, ...)                                                                      \
  OGEE_API ogee_status ogee_##name##_##type(const T* gate, const T* up, T* y, size_t n,                           \
                                            OGEE_DECLARE(Real, __VA_ARGS__) ogee_accuracy accuracy);              \
  OGEE_API ogee_status ogee_##name##_strided_##type(const T* gate, const T* up, T* y, size_t rows, size_t cols,   \
                                                    size_t gate_stride, size_t up_stride, size_t y_stride,        \
                                                    OGEE_DECLARE(Real, __VA_ARGS__) ogee_accuracy accuracy);      \
  OGEE_API ogee_status ogee_##name##_backward_##type(const T* gate, const T* up, const T* dy, T* d_gate, T* d_up, \
                                                     size_t n,                                                    \
                                                     OGEE_DECLARE(Real, __VA_ARGS__) ogee_accuracy accuracy);
#define OGEE_GATED(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
#include "ogee/gated.def"
#undef OGEE_GATED
#undef OGEE_TYPED

/* y[row][col] = f(x[row][col] + bias[col]) for each function f of functions.def. The sum is rounded to
 * f32, or to f64 in that type and in the strict tier.
 *
 *   ogee_status ogee_bias_gelu_f32(const float* x, const float* bias, float* y, size_t rows, size_t cols,
 *                                  ogee_accuracy accuracy);
 */
#define OGEE_TYPED(type, T, Real, name, ...)                                                                \
  OGEE_API ogee_status ogee_bias_##name##_##type(const T* x, const T* bias, T* y, size_t rows, size_t cols, \
                                                 OGEE_DECLARE(Real, __VA_ARGS__) ogee_accuracy accuracy);
#define OGEE_FUNCTION(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_TYPED

OGEE_END_C

#endif
