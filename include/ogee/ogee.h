/* ogee: vectorised activation kernels. The C interface.
 *
 * Arrays may have any length and any element alignment, and an output may be the same array as an
 * input. A call that returns anything but OGEE_OK has written nothing. Calls do not allocate, lock or
 * start threads, and are safe from many threads at once. */
#ifndef OGEE_OGEE_H
#define OGEE_OGEE_H

#include <stddef.h>
#include <stdint.h>

#include "ogee/macros.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef OGEE_ENUM{
    OGEE_OK = 0,
    OGEE_NULL_POINTER = 1,
    OGEE_OVERLAP = 2,
    OGEE_SIZE_OVERFLOW = 3,
    OGEE_LENGTH_MISMATCH = 4,
    OGEE_BAD_PARAMETER = 5,
    OGEE_UNKNOWN_ACCURACY = 6,
    OGEE_UNSUPPORTED = 7,
    OGEE_UNKNOWN_ISA = 8,
    OGEE_UNSUPPORTED_ISA = 9,
} ogee_status;

/* An upper bound on the error, over the whole domain. */
typedef OGEE_ENUM{
    OGEE_STANDARD = 0, /* 3.5 ULP */
    OGEE_FAST = 1,     /* 1e-5 max(1, |f|); for exp, 1e-5 relative */
    OGEE_STRICT = 2,   /* reserved: calls return OGEE_UNSUPPORTED */
} ogee_accuracy;

/* A sentence that names the cause. Never null. */
OGEE_API const char* ogee_status_message(ogee_status status);

/* "major.minor.patch" */
OGEE_API const char* ogee_version(void);

/* Back ends are named "scalar", "avx2", "avx512" and "neon". The first call picks the one that the
 * environment variable OGEE_ISA names, or else the best that the processor supports. */

/* The name of the active back end. */
OGEE_API const char* ogee_active_isa(void);
/* The name of the index-th back end that runs here, best first; null past the last. */
OGEE_API const char* ogee_supported_isa(size_t index);
/* Makes a back end the active one, for all threads. */
OGEE_API ogee_status ogee_set_isa(const char* name);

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

#ifdef __cplusplus
}
#endif

#endif
