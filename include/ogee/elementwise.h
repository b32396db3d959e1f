/* Element-wise functions. */
#ifndef OGEE_ELEMENTWISE_H
#define OGEE_ELEMENTWISE_H

#include "ogee/core.h"

OGEE_BEGIN_C

/* For each function f that functions.def lists with its formula and parameters, and for each type:
 *
 *   y[i] = f(x[i])
 *
 *   ogee_status ogee_gelu_f32(const float* x, float* y, size_t n, ogee_accuracy accuracy);
 *   ogee_status ogee_elu_f64(const double* x, double* y, size_t n, double alpha, ogee_accuracy accuracy);
 *   ogee_status ogee_elu_bf16(const uint16_t* x, uint16_t* y, size_t n, float alpha, ogee_accuracy accuracy);
 *
 *   dx[i] = dy[i] f'(x[i]), with 1 ULP more than the tier's bound. dx may be x or dy.
 *
 *   ogee_status ogee_elu_backward_f32(const float* x, const float* dy, float* dx, size_t n, float alpha,
 *                                     ogee_accuracy accuracy);
 */
#define OGEE_TYPED(type, T, Real, name, ...)                                                         \
  OGEE_API ogee_status ogee_##name##_##type(const T* x, T* y, size_t n,                              \
                                            OGEE_DECLARE(Real, __VA_ARGS__) ogee_accuracy accuracy); \
  OGEE_API ogee_status ogee_##name##_backward_##type(const T* x, const T* dy, T* dx, size_t n,       \
                                                     OGEE_DECLARE(Real, __VA_ARGS__) ogee_accuracy accuracy);
#define OGEE_FUNCTION(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_TYPED

/* dy y (1 - y) and dy (1 - y^2), from the saved output y. The forms that take x are better in the tails,
 * where y has rounded to its limit.
 *
 *   ogee_status ogee_tanh_backward_from_output_f32(const float* y, const float* dy, float* dx, size_t n,
 *                                                  ogee_accuracy accuracy);
 */
#define OGEE_TYPED(type, T, Real, name)                                                                    \
  OGEE_API ogee_status ogee_##name##_backward_from_output_##type(const T* y, const T* dy, T* dx, size_t n, \
                                                                 ogee_accuracy accuracy);
OGEE_TYPES(OGEE_TYPED, sigmoid)
OGEE_TYPES(OGEE_TYPED, tanh)
#undef OGEE_TYPED

/* Leaky ReLU with one finite slope for each channel of an (outer, channels, inner) array. Channels
 * first (NCHW) is inner = H W; channels last (NHWC) is inner = 1. y and dx are correctly rounded in every tier.
 *
 * The backward call also sets dslopes[c] to the sum of dy min(x, 0) over channel c. That is added in f64, or for f64
 * in twice its precision, in an order that depends on the back end. dslopes overlaps nothing. */
#define OGEE_TYPED(type, T, ...)                                                                               \
  OGEE_API ogee_status ogee_prelu_##type(const T* x, const T* slopes, T* y, size_t outer, size_t channels,     \
                                         size_t inner, ogee_accuracy accuracy);                                \
  OGEE_API ogee_status ogee_prelu_backward_##type(const T* x, const T* slopes, const T* dy, T* dx, T* dslopes, \
                                                  size_t outer, size_t channels, size_t inner,                 \
                                                  ogee_accuracy accuracy);
OGEE_TYPES(OGEE_TYPED, )
#undef OGEE_TYPED

OGEE_END_C

#endif
