/* int8 and uint8: any element-wise function through a table, and softmax. docs/quantised.md has the details.
 *
 *   const ogee_quantisation input = {OGEE_INT8, 0.05f, 0}, output = {OGEE_INT8, 0.025f, -120};
 *   ogee_table table;
 *   ogee_make_table("gelu", NULL, 0, input, output, &table);
 *   ogee_lookup(&table, x, y, n);
 */
#ifndef OGEE_QUANTISED_H
#define OGEE_QUANTISED_H

#include "ogee/core.h"

OGEE_BEGIN_C

/* Numbered after ogee_type, so that one is refused in place of the other. */
typedef enum OGEE_UNSIGNED { OGEE_INT8 = 8, OGEE_UINT8 = 9 } ogee_byte_type;

/* An element q stands for scale (q - zero_point). The scale is finite and above 0, and the zero point is a value
 * of the type. */
typedef struct {
  ogee_byte_type type;
  float scale;
  int32_t zero_point;
} ogee_quantisation;

/* The output byte for each input byte; an int8 of -1 is the byte 255. It may be copied, saved or filled by hand. */
typedef struct {
  uint8_t entries[256];
} ogee_table;

/* Tabulates a function of functions.def, with all of its parameters or, if the count is 0, their usual values.
 * Results are rounded to nearest, ties to even before the zero point is added, and saturate. NaN gives the zero
 * point. */
OGEE_API ogee_status ogee_make_table(const char* function, const float* parameters, size_t parameter_count,
                                     ogee_quantisation input, ogee_quantisation output, ogee_table* table);

/* y[i] = table->entries[x[i]], for n bytes. y may be x, and does not overlap the table. */
OGEE_API ogee_status ogee_lookup(const ogee_table* table, const void* x, void* y, size_t n);

/* Softmax along each row of a (rows, cols) array of bytes, within one step of the output. It saturates. */
OGEE_API ogee_status ogee_quantised_softmax(const void* x, void* y, size_t rows, size_t cols, ogee_quantisation input,
                                            ogee_quantisation output);

OGEE_END_C

#endif
