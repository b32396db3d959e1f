// Registers of bytes, for the back end being compiled. bytes/scalar.hpp says what each native name must do.
#pragma once

#include "kernels/simd/simd.hpp"

// clang-format off
#define OGEE_QUOTE(text) #text
#define OGEE_BYTES_HEADER(backend) OGEE_QUOTE(kernels/simd/bytes/backend.hpp)  // NOLINT(bugprone-macro-parentheses)
// clang-format on
#include OGEE_BYTES_HEADER(OGEE_BACKEND)

namespace ogee::OGEE_BACKEND {

using native::Bytes;
constexpr size_t byte_lanes = sizeof(Bytes);

inline Bytes load_bytes(const std::uint8_t* from) {
  Bytes x;
  __builtin_memcpy(&x, from, sizeof x);
  return x;
}

inline void store_bytes(std::uint8_t* to, Bytes x) { __builtin_memcpy(to, &x, sizeof x); }

}  // namespace ogee::OGEE_BACKEND
