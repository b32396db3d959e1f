// What dropout's own entry points share with the general one.
#pragma once

#include "kernels/api/dispatch.hpp"

OGEE_DISPATCH_TYPES(DropoutKernel, dropout)

namespace ogee {

inline Dropout dropout_of(double p, bool scaled, std::uint64_t seed) {
  return {static_cast<std::uint64_t>(__builtin_ceil(p * 0x1p32)), scaled && p < 1 ? 1 / (1 - p) : 1, seed};
}

}  // namespace ogee
