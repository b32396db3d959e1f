/* Element-wise functions. */
#ifndef OGEE_ELEMENTWISE_H
#define OGEE_ELEMENTWISE_H

#include "ogee/core.h"

OGEE_BEGIN_C

/* y[i] = f(x[i]) for each function f that functions.def lists with its formula and parameters:
 *
 *   ogee_status ogee_gelu_f32(const float* x, float* y, size_t n, ogee_accuracy accuracy);
 *   ogee_status ogee_elu_f32(const float* x, float* y, size_t n, float alpha, ogee_accuracy accuracy);
 */
#define OGEE_FUNCTION(name, ...)                                             \
  OGEE_API ogee_status ogee_##name##_f32(const float* x, float* y, size_t n, \
                                         OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) ogee_accuracy accuracy);
#include "ogee/functions.def"
#undef OGEE_FUNCTION

/* Leaky ReLU with one finite slope for each channel of an (outer, channels, inner) array. Channels
 * first (NCHW) is inner = H W; channels last (NHWC) is inner = 1. */
OGEE_API ogee_status ogee_prelu_f32(const float* x, const float* slopes, float* y, size_t outer, size_t channels,
                                    size_t inner, ogee_accuracy accuracy);

OGEE_END_C

#endif
