// Names that only some SIMD headers define. Kernels use them under `if constexpr` on the capability that
// kernels/simd/scalar.hpp gives for each, and the name must exist even where that branch is dropped.
#pragma once

namespace ogee::OGEE_BACKEND::native {

void scale() = delete;
void fraction() = delete;
void least_magnitude() = delete;
void greatest_magnitude() = delete;
void gather() = delete;

}  // namespace ogee::OGEE_BACKEND::native
