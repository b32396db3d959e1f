/* The general entry point: the function, types and parameters as data, with row strides and threads.
 *
 *   const ogee_request request = {.function = "gelu"};
 *   ogee_plan plan;
 *   ogee_resolve(&request, &plan);
 *
 *   const ogee_operands operands = {.rows = rows, .cols = cols, .x = {x}, .bias = bias, .y = {y}};
 *   ogee_run(&plan, &operands, NULL);
 *
 * In every struct here, a member left at zero has its usual meaning. */
#ifndef OGEE_GENERAL_H
#define OGEE_GENERAL_H

#include "ogee/core.h"

OGEE_BEGIN_C

/* Which operands a function takes. Backward, each also reads dy. */
typedef enum OGEE_UNSIGNED {
  OGEE_FORM_ELEMENTWISE = 0, /* y = f(x), or f(x + bias) */
  OGEE_FORM_GATED = 1,       /* y = f(x) up */
  OGEE_FORM_ROW = 2,         /* a row of y from a row of x, as in softmax */
  OGEE_FORM_REDUCTION = 3,   /* one value of y from a row of x, as in logsumexp */
  OGEE_FORM_PRELU = 4,       /* y = f(x; slopes) */
  OGEE_FORM_DROPOUT = 5,     /* y from x, seed and offset; backward, from dy and not x */
} ogee_form;

typedef enum OGEE_UNSIGNED {
  OGEE_FORWARD = 0,
  OGEE_BACKWARD = 1,             /* x is the forward call's input */
  OGEE_BACKWARD_FROM_OUTPUT = 2, /* x is the forward call's output */
} ogee_direction;

typedef struct {
  const char* name;
  const char* rule; /* which values are allowed, in the words of functions.def */
  double usual;
} ogee_parameter;

typedef struct {
  const char* name;
  const char* formula;
  ogee_form form;
  size_t parameter_count;
  ogee_parameter parameters[4];
} ogee_function;

/* The index-th function of the catalogue; null past the last. */
OGEE_API const ogee_function* ogee_function_at(size_t index);
/* The function of that name; null if there is none. */
OGEE_API const ogee_function* ogee_find_function(const char* name);

typedef struct {
  const char* function;
  ogee_type input_type;  /* of every input */
  ogee_type output_type; /* of every output, whose bound applies */
  ogee_direction direction;
  ogee_accuracy accuracy;
  const double* parameters; /* rounded to float unless one of the types is f64 */
  size_t parameter_count;   /* all of the function's, or 0 for their usual values */
} ogee_request;

/* A checked request, bound to the back end that was active at the time. It owns nothing, may be copied,
 * and may be run from many threads at once. It is valid in the process that made it. */
typedef struct {
  uint64_t opaque[16];
} ogee_plan;

/* Leaves the plan alone on failure. */
OGEE_API ogee_status ogee_resolve(const ogee_request* request, ogee_plan* plan);

/* Rows that start `stride` elements apart. A stride of 0 stands for the length of a row. */
typedef struct {
  const void* data;
  size_t stride;
} ogee_input;

typedef struct {
  void* data;
  size_t stride;
} ogee_output;

/* An output may be the same rows as an input whose elements are as large. Otherwise it shares no memory with another
 * operand, though their rows may alternate. An operand that the plan has no use for is null. */
typedef struct {
  size_t rows;
  size_t cols;
  ogee_input x;       /* for a gated function, the gate */
  ogee_input up;      /* gated functions */
  ogee_input dy;      /* backward: the gradient of the forward call's output */
  const void* bias;   /* element-wise functions, optional: one value a column, added to x */
  const void* slopes; /* prelu: one value a column */
  ogee_output y;      /* backward: the gradient of x */
  ogee_output d_up;   /* gated functions, backward */
  uint64_t seed;      /* dropout */
  uint64_t offset;    /* dropout: an element's index is offset + row * cols + col, whatever the strides */
} ogee_operands;

typedef void (*ogee_task)(void* work, size_t index);

/* The caller's threads. `run` calls task(work, index) once for each index below count, in any order and
 * on any threads, and returns when all have returned. count is at least 2 and at most `threads`. */
typedef struct {
  void (*run)(void* context, size_t count, ogee_task task, void* work);
  void* context;
  size_t threads;
} ogee_parallel_for;

/* With a null `parallel`, or little work, everything runs on the calling thread. The results have the
 * bits of the direct calls, for any number of threads. */
OGEE_API ogee_status ogee_run(const ogee_plan* plan, const ogee_operands* operands, const ogee_parallel_for* parallel);

/* Resolves and runs, for a call that is made once. */
OGEE_API ogee_status ogee_apply(const ogee_request* request, const ogee_operands* operands,
                                const ogee_parallel_for* parallel);

OGEE_END_C

#endif
