// Dropout, for C++. ogee/dropout.h says what each call does.
#pragma once

#include <cstdint>

#include "ogee/core.hpp"
#include "ogee/dropout.h"

namespace ogee {

#define OGEE_TYPED(type, T, Real, name)                                                                       \
  inline void name(OGEE_IN(type) x, OGEE_OUT(type) y, Real p, std::uint64_t seed, std::uint64_t offset = 0) { \
    detail::check_lengths(#name, x.size() == y.size());                                                       \
    detail::check(#name, ogee_##name##_##type(detail::data(x), detail::data(y), x.size(), p, seed, offset));  \
  }
OGEE_TYPES(OGEE_TYPED, dropout)
OGEE_TYPES(OGEE_TYPED, dropout_unscaled)
OGEE_TYPES(OGEE_TYPED, dropout_backward)
OGEE_TYPES(OGEE_TYPED, dropout_unscaled_backward)
#undef OGEE_TYPED

inline void dropout_mask(std::span<std::uint8_t> keep, float p, std::uint64_t seed, std::uint64_t offset = 0) {
  detail::check("dropout_mask", ogee_dropout_mask(keep.data(), keep.size(), p, seed, offset));
}

}  // namespace ogee
