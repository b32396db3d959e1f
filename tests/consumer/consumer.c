/* Uses ogee from plain C, on every back end that runs here, and prints the one chosen by default.
 * The checks are of what a wrong build breaks: NaNs, subnormals and the order of operations. */
#include <float.h>
#include <math.h>
#include <ogee/ogee.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition)
#define USUAL_VALUE(name, rule, usual) (float)(usual),

enum { length = 67 }; /* whole vectors and a tail */

static void check(int holds, const char* what) {
  if (!holds) {
    fprintf(stderr, "failed on %s: %s\n", ogee_active_isa(), what);
    exit(EXIT_FAILURE);
  }
}

static int is_near(float value, double exact) {
  const double error = (value / exact) - 1;
  return -4 * FLT_EPSILON < error && error < 4 * FLT_EPSILON;
}

static void check_active_backend(void) {
  const float x[length] = {NAN, 1, -5, -100};
  float y[length];

#define OGEE_FUNCTION(name, ...)                                                                               \
  check(ogee_##name##_f32(x, y, length, OGEE_PARAMETERS(USUAL_VALUE, __VA_ARGS__) OGEE_STANDARD) == OGEE_OK && \
            isnan(y[0]),                                                                                       \
        #name "(NaN) is NaN");
#include <ogee/functions.def>
#undef OGEE_FUNCTION

  CHECK(ogee_gelu_f32(x, y, length, OGEE_STANDARD) == OGEE_OK);
  CHECK(is_near(y[1], 0.8413447460685429));
  CHECK(is_near(y[2], -1.4332578593959695e-6));

  CHECK(ogee_exp_f32(x, y, length, OGEE_STANDARD) == OGEE_OK);
  CHECK(is_near(y[1], 2.718281828459045));
  CHECK(0 < y[3] && y[3] < FLT_MIN);

  CHECK(ogee_elu_f32(x, y, length, NAN, OGEE_STANDARD) == OGEE_BAD_PARAMETER);
}

int main(void) {
  /* Loading the library must not have switched the process to flushing subnormals. */
  const volatile float least_normal = FLT_MIN;
  CHECK(least_normal / 2 > 0);

  puts(ogee_active_isa());
  for (size_t i = 0; ogee_supported_isa(i) != NULL; ++i) {
    CHECK(ogee_set_isa(ogee_supported_isa(i)) == OGEE_OK);
    check_active_backend();
  }
  return EXIT_SUCCESS;
}
