/* Softmax and its relatives. docs/rows.md gives their errors and what infinities and NaN do. */
#ifndef OGEE_ROWS_H
#define OGEE_ROWS_H

#include "ogee/core.h"

OGEE_BEGIN_C

/* Along each row of a (rows, cols) array. logsumexp writes one value a row. */
OGEE_API ogee_status ogee_softmax_f32(const float* x, float* y, size_t rows, size_t cols, ogee_accuracy accuracy);
OGEE_API ogee_status ogee_log_softmax_f32(const float* x, float* y, size_t rows, size_t cols, ogee_accuracy accuracy);
OGEE_API ogee_status ogee_logsumexp_f32(const float* x, float* y, size_t rows, size_t cols, ogee_accuracy accuracy);

/* dx = y (dy - sum(y dy)), from the saved output y. */
OGEE_API ogee_status ogee_softmax_backward_f32(const float* y, const float* dy, float* dx, size_t rows, size_t cols,
                                               ogee_accuracy accuracy);
/* dx = dy - e^y sum(dy), from the saved output y. */
OGEE_API ogee_status ogee_log_softmax_backward_f32(const float* y, const float* dy, float* dx, size_t rows, size_t cols,
                                                   ogee_accuracy accuracy);
/* dx = dy softmax(x), from the input x and one dy a row. */
OGEE_API ogee_status ogee_logsumexp_backward_f32(const float* x, const float* dy, float* dx, size_t rows, size_t cols,
                                                 ogee_accuracy accuracy);

/* The same along the middle of an (outer, axis, inner) array. logsumexp's y and dy are (outer, inner). */
OGEE_API ogee_status ogee_softmax_axis_f32(const float* x, float* y, size_t outer, size_t axis, size_t inner,
                                           ogee_accuracy accuracy);
OGEE_API ogee_status ogee_log_softmax_axis_f32(const float* x, float* y, size_t outer, size_t axis, size_t inner,
                                               ogee_accuracy accuracy);
OGEE_API ogee_status ogee_logsumexp_axis_f32(const float* x, float* y, size_t outer, size_t axis, size_t inner,
                                             ogee_accuracy accuracy);
OGEE_API ogee_status ogee_softmax_axis_backward_f32(const float* y, const float* dy, float* dx, size_t outer,
                                                    size_t axis, size_t inner, ogee_accuracy accuracy);
OGEE_API ogee_status ogee_log_softmax_axis_backward_f32(const float* y, const float* dy, float* dx, size_t outer,
                                                        size_t axis, size_t inner, ogee_accuracy accuracy);
OGEE_API ogee_status ogee_logsumexp_axis_backward_f32(const float* x, const float* dy, float* dx, size_t outer,
                                                      size_t axis, size_t inner, ogee_accuracy accuracy);

/* What attention does to its scores. Zero every member but the scale to leave it out. */
typedef struct {
  float scale;
  const void* mask;    /* a row of `keys` values for each query, shared by all heads */
  ogee_type mask_type; /* OGEE_F32 or OGEE_F16 */
  size_t mask_stride;  /* elements from one query's row to the next; 0 gives every query the same row */
  const float* slopes; /* each head's factor for the mask, or else 1 */
  const float* sinks;  /* each head's extra logit, which joins the denominator */
  size_t causal_limit; /* query q sees the first causal_limit + q keys; the rest are not read, and give 0 */
} ogee_attention;

/* softmax(scale x + slope mask) along the keys of a (heads, queries, keys) array. A fully masked row gives zeros. */
OGEE_API ogee_status ogee_attention_softmax_f32(const float* x, float* y, size_t heads, size_t queries, size_t keys,
                                                const ogee_attention* attention, ogee_accuracy accuracy);

/* A step of flash attention: y = e^(x - maxima[row]), and sums[row] is the sum of that row of y. */
OGEE_API ogee_status ogee_softmax_step_f32(const float* x, const float* maxima, float* y, float* sums, size_t rows,
                                           size_t cols, ogee_accuracy accuracy);

/* losses[row] = -log_softmax(logits)[row][classes[row]], and gradient = scale (softmax(logits) - one_hot(classes)).
 * A scale of 1 / rows gives the gradient of the mean loss. */
OGEE_API ogee_status ogee_cross_entropy_f32(const float* logits, const int64_t* classes, float* losses, float* gradient,
                                            size_t rows, size_t cols, float scale, ogee_accuracy accuracy);

OGEE_END_C

#endif
