// What dropout's own entry points share with the general one.
#pragma once

#include "kernels/api/dispatch.hpp"
#include "kernels/backend/fused_kernels.hpp"

OGEE_DISPATCH(DropoutKernel, dropout_f32)

namespace ogee {

namespace rule {
inline bool probability(float p, float /*previous*/ = 0) { return p >= 0 && p <= 1; }
}  // namespace rule

inline Dropout dropout_of(float p, bool scaled, std::uint64_t seed) {
  const auto chance = static_cast<double>(p);
  return {static_cast<std::uint64_t>(__builtin_ceil(chance * 0x1p32)),
          scaled && p < 1 ? static_cast<float>(1 / (1 - chance)) : 1.0F, seed};
}

}  // namespace ogee
