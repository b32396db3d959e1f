/* Dropout.
 *
 * Element i is dropped with probability p, by a draw that depends on seed and offset + i (modulo 2^64)
 * alone: not on the back end, nor on how an array is cut into calls. docs/dropout.md gives the mapping.
 * A dropped element is +0, even where the input is infinite or NaN. p lies in [0, 1]. */
#ifndef OGEE_DROPOUT_H
#define OGEE_DROPOUT_H

#include "ogee/core.h"

OGEE_BEGIN_C

/* Kept elements are multiplied by 1 / (1 - p), rounded to f32. */
OGEE_API ogee_status ogee_dropout_f32(const float* x, float* y, size_t n, float p, uint64_t seed, uint64_t offset);
/* Kept elements are copied. */
OGEE_API ogee_status ogee_dropout_unscaled_f32(const float* x, float* y, size_t n, float p, uint64_t seed,
                                               uint64_t offset);

/* Given the forward call's p, seed and offset, these draw its mask again. */
OGEE_API ogee_status ogee_dropout_backward_f32(const float* dy, float* dx, size_t n, float p, uint64_t seed,
                                               uint64_t offset);
OGEE_API ogee_status ogee_dropout_unscaled_backward_f32(const float* dy, float* dx, size_t n, float p, uint64_t seed,
                                                        uint64_t offset);

/* The mask itself: 1 for a kept element and 0 for a dropped one. */
OGEE_API ogee_status ogee_dropout_mask(uint8_t* keep, size_t n, float p, uint64_t seed, uint64_t offset);

OGEE_END_C

#endif
