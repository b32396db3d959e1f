// Names that only some SIMD headers define. Kernels use them under `if constexpr` on the capability that
// kernels/simd/scalar.hpp gives for each, and the name must exist even where that branch is dropped.
#pragma once

namespace ogee::OGEE_BACKEND::native {

void scale();
void fraction();
void least_magnitude();
void past_half();
void gather();
void load_bytes();
void store_bytes();

}  // namespace ogee::OGEE_BACKEND::native
