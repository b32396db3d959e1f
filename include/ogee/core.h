/* Statuses, accuracy tiers, element types and the choice of back end. */
#ifndef OGEE_CORE_H
#define OGEE_CORE_H

#include <stddef.h>
#include <stdint.h>

#include "ogee/macros.h"

OGEE_BEGIN_C

typedef enum OGEE_UNSIGNED {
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
  OGEE_BAD_STRIDE = 10,
  OGEE_BAD_INDEX = 11,
  OGEE_UNKNOWN_FUNCTION = 12,
  OGEE_UNKNOWN_TYPE = 13,
  OGEE_UNKNOWN_DIRECTION = 14,
  OGEE_PARAMETER_COUNT = 15,
  OGEE_UNUSED_OPERAND = 16,
  OGEE_UNRESOLVED_PLAN = 17,
  OGEE_UNKNOWN_BYTE_TYPE = 18,
  OGEE_BAD_SCALE = 19,
  OGEE_BAD_ZERO_POINT = 20,
  OGEE_NOT_ELEMENTWISE = 21,
} ogee_status;

/* An upper bound on the error, over the whole domain. */
typedef enum OGEE_UNSIGNED {
  OGEE_STANDARD = 0, /* f32: 3.5 ULP. f16 and bf16: 0.51 ULP. f64: 4 ULP */
  OGEE_FAST = 1,     /* 1e-5 max(1, |f|), or 1e-5 relative for exp, and one rounding. f64: as standard */
  OGEE_STRICT = 2,   /* The same bits on every back end. f32: 0.51 ULP. f16 and bf16: correctly rounded */
} ogee_accuracy;

/* Element types. Each call whose name ends in _f32 has siblings that end in _f64, _f16 and _bf16. The 16-bit
 * types travel as their bits, in uint16_t. Parameters are double for f64, and float for the rest. */
typedef enum OGEE_UNSIGNED { OGEE_F32 = 0, OGEE_F64 = 1, OGEE_F16 = 2, OGEE_BF16 = 3 } ogee_type;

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

OGEE_END_C

#endif
