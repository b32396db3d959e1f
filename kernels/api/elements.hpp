// The little that entry points need to know about elements whose type is data.
#pragma once

#include <cstdint>
#include <cstring>

#include "kernels/api/dispatch.hpp"

namespace ogee {

// Calls visit with the bits of the type's infinity, in an unsigned integer of its size.
template <class Visit>
auto with_infinity_of(ogee_type type, const Visit& visit) {
  if (size_of(type) == 2) {
    return visit(static_cast<std::uint16_t>(type == OGEE_F16 ? 0x7c00 : 0x7f80));
  }
  return type == OGEE_F32 ? visit(std::uint32_t{0x7f800000}) : visit(std::uint64_t{0x7ff} << 52U);
}

inline bool all_finite(ogee_type type, const void* values, std::size_t n) {
  return with_infinity_of(type, [&]<class Bits>(Bits infinity) {
    Bits others = 0;
    for (std::size_t i = 0; i < n; ++i) {
      Bits bits = 0;
      std::memcpy(&bits, static_cast<const std::byte*>(values) + i * sizeof bits, sizeof bits);
      others |= static_cast<Bits>((bits & infinity) == infinity);
    }
    return others == 0;
  });
}

inline void write_minus_infinity(ogee_type type, void* to) {
  with_infinity_of(type, [&]<class Bits>(Bits infinity) {
    const auto bits = static_cast<Bits>(infinity | Bits{1} << (8 * sizeof(Bits) - 1));
    std::memcpy(to, &bits, sizeof bits);
  });
}

}  // namespace ogee
