// Dropout, for C++. ogee/dropout.h says what each call does.
#pragma once

#include <cstdint>

#include "ogee/core.hpp"
#include "ogee/dropout.h"

namespace ogee {

#define OGEE_DROPOUT(name)                                                                    \
  inline void name(std::span<const float> x, std::span<float> y, float p, std::uint64_t seed, \
                   std::uint64_t offset = 0) {                                                \
    detail::check_lengths(#name, x.size() == y.size());                                       \
    detail::check(#name, ogee_##name##_f32(x.data(), y.data(), x.size(), p, seed, offset));   \
  }
OGEE_DROPOUT(dropout)
OGEE_DROPOUT(dropout_unscaled)
OGEE_DROPOUT(dropout_backward)
OGEE_DROPOUT(dropout_unscaled_backward)
#undef OGEE_DROPOUT

inline void dropout_mask(std::span<std::uint8_t> keep, float p, std::uint64_t seed, std::uint64_t offset = 0) {
  detail::check("dropout_mask", ogee_dropout_mask(keep.data(), keep.size(), p, seed, offset));
}

}  // namespace ogee
