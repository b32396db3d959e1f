/* What the manual's fragments take for granted. examples.py puts GIVEN before them. */
#ifndef OGEE_GIVEN_H
#define OGEE_GIVEN_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#include <ogee/ogee.hpp>
#include <vector>
#define ARRAY(type, name, size) std::vector<type> name(size);
#else
#include <ogee/ogee.h>
/* With room for strides. */
#define ARRAY(type, name, size) type* name = calloc(4 * (size), sizeof(type));
#endif

/* clang-format off */
#define GIVEN                                                                                            \
  const size_t rows = 4, cols = 24, n = rows * cols, x_stride = 32, queries = rows, keys = cols;         \
  const size_t outer = 2, channels = 4, h = 3, w = 4, inner = h * w;                                     \
  const uint64_t seed = 1, offset = 0;                                                                   \
  const float alpha = 0.5F;                                                                              \
  ARRAY(float, x, n) ARRAY(float, y, n) ARRAY(float, dx, n) ARRAY(float, dy, n)                          \
  ARRAY(float, gate, n) ARRAY(float, up, n) ARRAY(float, d_gate, n) ARRAY(float, d_up, n)                \
  ARRAY(float, bias, cols) ARRAY(float, slopes, channels) ARRAY(float, dslopes, channels)                \
  ARRAY(float, scores, n) ARRAY(float, logits, n) ARRAY(float, gradient, n) ARRAY(float, losses, rows)   \
  ARRAY(int64_t, classes, rows)
/* clang-format on */

static inline ogee_status accepted(ogee_status status, const char* page, int line) {
  if (status != OGEE_OK) {
    fprintf(stderr, "%s:%d: %s\n", page, line, ogee_status_message(status));
    exit(EXIT_FAILURE);
  }
  return status;
}

#endif
