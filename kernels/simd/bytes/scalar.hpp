// Bytes on the portable back end. It is also the specification of the other headers here.
#pragma once

#include "kernels/simd/scalar.hpp"

namespace ogee::scalar::native {

// As wide as a register of floats, with the operators of the compilers' vector extension.
using Bytes [[gnu::vector_size(4)]] = std::uint8_t;

// Move `count` bytes, from 1 to a register's worth, and touch no other memory. The first `count` lanes hold them, in
// any order on which the two agree, and the other lanes repeat some. A store may take a byte from any lane that
// repeats it, though not from past the first quarter if that holds them all.
inline Bytes load_few(const std::uint8_t* from, std::size_t count) {
  return Bytes{from[0], from[count > 1 ? 1 : 0], from[count > 2 ? 2 : 0], from[count - 1]};
}
inline void store_few(std::uint8_t* to, Bytes x, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    to[i] = x[i];
  }
}

// The largest byte, in every lane.
inline Bytes largest(Bytes x) {
  const auto byte = static_cast<std::uint8_t>(max(max(x[0], x[1]), max(x[2], x[3])));
  return Bytes{} + byte;
}

// Every four bytes as a 32-bit lane, the first lowest, and back.
inline std::uint32_t words_of(Bytes x) { return x[0] | x[1] << 8U | x[2] << 16U | std::uint32_t{x[3]} << 24U; }
inline Bytes bytes_of(std::uint32_t x) {
  const auto byte = [x](unsigned i) { return static_cast<std::uint8_t>(x >> (8 * i)); };
  return Bytes{byte(0), byte(1), byte(2), byte(3)};
}

// From the first quarter of the bytes to 32-bit lanes, and back from their low bytes.
inline std::uint32_t widen_quarter(Bytes x) { return x[0]; }
inline Bytes narrow_to_quarter(std::uint32_t x) { return Bytes{static_cast<std::uint8_t>(x)}; }

// Calls use(f), where f replaces each of a register's bytes by its entry among 256.
template <class Use>
void with_table(const std::uint8_t* entries, const Use& use) {
  use([entries](Bytes x) { return Bytes{entries[x[0]], entries[x[1]], entries[x[2]], entries[x[3]]}; });
}

}  // namespace ogee::scalar::native
