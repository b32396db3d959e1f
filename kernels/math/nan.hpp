// Passing a NaN on.
#pragma once

#include "kernels/simd/simd.hpp"

namespace ogee::OGEE_BACKEND {

// `result`, but x where that is NaN. Comparisons lose a NaN, and where two meet in a long formula, the
// survivor depends on how the compiler ordered the operands in that copy of the code.
template <class V>
V unless_nan(const V& x, const V& result) {
  return select(is_number(x), result, x);
}

}  // namespace ogee::OGEE_BACKEND
