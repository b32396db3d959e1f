#include "ogee/ogee.h"

const char* ogee_status_message(ogee_status status) {
  switch (status) {
    case OGEE_OK:
      return "success";
    case OGEE_NULL_POINTER:
      return "a pointer that the call needs is null";
    case OGEE_OVERLAP:
      return "the output overlaps an input without being the same array";
    case OGEE_SIZE_OVERFLOW:
      return "the size overflows: no array is that long";
    case OGEE_LENGTH_MISMATCH:
      return "the lengths of the arrays do not match";
    case OGEE_BAD_PARAMETER:
      return "a parameter is NaN or outside the function's range for it";
    case OGEE_UNKNOWN_ACCURACY:
      return "the accuracy is not OGEE_STANDARD, OGEE_FAST or OGEE_STRICT";
    case OGEE_UNSUPPORTED:
      return "unsupported: this function has no kernel for that accuracy, type or direction";
    case OGEE_UNKNOWN_ISA:
      return "unknown back end (the names are scalar, avx2, avx512 and neon)";
    case OGEE_UNSUPPORTED_ISA:
      return "this processor does not support that back end";
    case OGEE_BAD_STRIDE:
      return "a row stride is shorter than a row, so rows would overlap";
    case OGEE_BAD_INDEX:
      return "a class index is outside the row";
    case OGEE_UNKNOWN_FUNCTION:
      return "no function has that name";
    case OGEE_UNKNOWN_TYPE:
      return "the type is not OGEE_F32, OGEE_F64, OGEE_F16 or OGEE_BF16";
    case OGEE_UNKNOWN_DIRECTION:
      return "the direction is not an ogee_direction";
    case OGEE_PARAMETER_COUNT:
      return "the function takes another number of parameters";
    case OGEE_UNUSED_OPERAND:
      return "an operand is given that this function and direction do not take";
    case OGEE_UNRESOLVED_PLAN:
      return "the plan does not come from a successful ogee_resolve in this process";
    case OGEE_UNKNOWN_BYTE_TYPE:
      return "the quantised type is not OGEE_INT8 or OGEE_UINT8";
    case OGEE_BAD_SCALE:
      return "a quantisation scale is not finite and above 0";
    case OGEE_BAD_ZERO_POINT:
      return "a zero point is not a value of its type";
    case OGEE_NOT_ELEMENTWISE:
      return "only an element-wise function has a table";
  }
  return "unknown status";
}

const char* ogee_version() { return OGEE_VERSION; }
