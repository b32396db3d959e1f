/* Dropout.
 *
 * Element i is dropped with probability p, by a draw that depends on seed and offset + i (modulo 2^64)
 * alone: not on the back end, nor on how an array is cut into calls. docs/dropout.md gives the mapping.
 * A dropped element is +0, even where the input is infinite or NaN. p lies in [0, 1]. */
#ifndef OGEE_DROPOUT_H
#define OGEE_DROPOUT_H

#include "ogee/core.h"

OGEE_BEGIN_C

/* Kept elements are multiplied by 1 / (1 - p), rounded to the type of p, or in the unscaled form copied. Given the
 * forward call's p, seed and offset, the backward calls draw its mask again.
 *
 *   ogee_status ogee_dropout_f32(const float* x, float* y, size_t n, float p, uint64_t seed, uint64_t offset);
 */
#define OGEE_TYPED(type, T, Real, name)                                                                          \
  OGEE_API ogee_status ogee_##name##_##type(const T* x, T* y, size_t n, Real p, uint64_t seed, uint64_t offset); \
  OGEE_API ogee_status ogee_##name##_backward_##type(const T* dy, T* dx, size_t n, Real p, uint64_t seed,        \
                                                     uint64_t offset);
OGEE_TYPES(OGEE_TYPED, dropout)
OGEE_TYPES(OGEE_TYPED, dropout_unscaled)
#undef OGEE_TYPED

/* The mask itself: 1 for a kept element and 0 for a dropped one. */
OGEE_API ogee_status ogee_dropout_mask(uint8_t* keep, size_t n, float p, uint64_t seed, uint64_t offset);

OGEE_END_C

#endif
