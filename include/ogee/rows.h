/* Softmax and its relatives. docs/rows.md gives their errors and what infinities and NaN do. */
#ifndef OGEE_ROWS_H
#define OGEE_ROWS_H

#include "ogee/core.h"

OGEE_BEGIN_C

/* Every call comes in each type: f32, f64, f16 and bf16.
 *
 * softmax, log_softmax and logsumexp work along each row of a (rows, cols) array, or along the middle of an
 * (outer, axis, inner) one. logsumexp's y and dy have one value a row, and so are (outer, inner).
 *
 *   ogee_status ogee_softmax_f32(const float* x, float* y, size_t rows, size_t cols, ogee_accuracy accuracy);
 *   ogee_status ogee_softmax_axis_bf16(const uint16_t* x, uint16_t* y, size_t outer, size_t axis, size_t inner,
 *                                      ogee_accuracy accuracy);
 *   ogee_status ogee_softmax_backward_f64(const double* saved, const double* dy, double* dx, size_t rows, size_t cols,
 *                                         ogee_accuracy accuracy);
 *
 *   softmax_backward       dx = y (dy - sum(y dy)), from the saved output y
 *   log_softmax_backward   dx = dy - e^y sum(dy), from the saved output y
 *   logsumexp_backward     dx = dy softmax(x), from the saved input x
 */
#define OGEE_TYPED(type, T, Real, name)                                                                            \
  OGEE_API ogee_status ogee_##name##_##type(const T* x, T* y, size_t rows, size_t cols, ogee_accuracy accuracy);   \
  OGEE_API ogee_status ogee_##name##_backward_##type(const T* saved, const T* dy, T* dx, size_t rows, size_t cols, \
                                                     ogee_accuracy accuracy);                                      \
  OGEE_API ogee_status ogee_##name##_axis_##type(const T* x, T* y, size_t outer, size_t axis, size_t inner,        \
                                                 ogee_accuracy accuracy);                                          \
  OGEE_API ogee_status ogee_##name##_axis_backward_##type(const T* saved, const T* dy, T* dx, size_t outer,        \
                                                          size_t axis, size_t inner, ogee_accuracy accuracy);
OGEE_TYPES(OGEE_TYPED, softmax)
OGEE_TYPES(OGEE_TYPED, log_softmax)
OGEE_TYPES(OGEE_TYPED, logsumexp)
#undef OGEE_TYPED

/* What attention does to its scores. Zero every member but the scale to leave it out. */
typedef struct {
  float scale;
  const void* mask;    /* a row of `keys` values for each query, shared by all heads */
  ogee_type mask_type; /* OGEE_F32, OGEE_F16 or OGEE_BF16, whatever the scores' type */
  size_t mask_stride;  /* elements from one query's row to the next; 0 gives every query the same row */
  const float* slopes; /* each head's factor for the mask, or else 1 */
  const float* sinks;  /* each head's extra logit, which joins the denominator */
  size_t causal_limit; /* query q sees the first causal_limit + q keys; the rest are ignored, and give 0 */
} ogee_attention;

/* The same for f64 scores, whose mask may also be OGEE_F64. */
typedef struct {
  double scale;
  const void* mask;
  ogee_type mask_type;
  size_t mask_stride;
  const double* slopes;
  const double* sinks;
  size_t causal_limit;
} ogee_attention_f64;

#define OGEE_ATTENTION_float ogee_attention
#define OGEE_ATTENTION_double ogee_attention_f64

/* T is the type of the elements. Real is double for f64 and float for the rest.
 *
 * attention_softmax: softmax(scale x + slope mask) along the keys of a (heads, queries, keys) array. A fully masked
 * row gives zeros.
 *
 * softmax_step, a step of flash attention: y = e^(x - maxima[row]), and sums[row] is the sum of that row of y, before
 * any rounding to 16 bits.
 *
 * cross_entropy: losses[row] = -log_softmax(logits)[row][classes[row]], and gradient = scale (softmax(logits) -
 * one_hot(classes)). A scale of 1 / rows gives the gradient of the mean loss. */
#define OGEE_TYPED(type, T, Real, ...)                                                                                \
  OGEE_API ogee_status ogee_attention_softmax_##type(const T* x, T* y, size_t heads, size_t queries, size_t keys,     \
                                                     const OGEE_ATTENTION_##Real* attention, ogee_accuracy accuracy); \
  OGEE_API ogee_status ogee_softmax_step_##type(const T* x, const Real* maxima, T* y, Real* sums, size_t rows,        \
                                                size_t cols, ogee_accuracy accuracy);                                 \
  OGEE_API ogee_status ogee_cross_entropy_##type(const T* logits, const int64_t* classes, Real* losses, T* gradient,  \
                                                 size_t rows, size_t cols, Real scale, ogee_accuracy accuracy);
OGEE_TYPES(OGEE_TYPED, )
#undef OGEE_TYPED

OGEE_END_C

#endif
