// load_few and store_few for up to 16 bytes, without masks: the last 8, 4, 2 or 1 bytes, and then as many of the first.
// The second piece ends in the bytes that the two share.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ogee::OGEE_BACKEND::native {

using Sixteen [[gnu::vector_size(16)]] = std::uint8_t;

// Calls use with a register of zeros, whose lanes are as wide as the pieces of `count` bytes.
template <class Use>
auto with_pieces(std::size_t count, const Use& use) {
  using Eights [[gnu::vector_size(16)]] = std::uint64_t;
  using Fours [[gnu::vector_size(16)]] = std::uint32_t;
  using Twos [[gnu::vector_size(16)]] = std::uint16_t;
  if (count > 4) {
    return count > 8 ? use(Eights{}) : use(Fours{});
  }
  return count > 2 ? use(Twos{}) : use(Sixteen{});
}

inline Sixteen load_pieces(const std::uint8_t* from, std::size_t count) {
  return with_pieces(count, [=](auto pieces) {
    auto first = pieces[0];
    auto last = pieces[0];
    __builtin_memcpy(&first, from, sizeof first);
    __builtin_memcpy(&last, from + count - sizeof last, sizeof last);
    pieces += last;
    pieces[1] = first;
    return __builtin_bit_cast(Sixteen, pieces);
  });
}

inline void store_pieces(std::uint8_t* to, Sixteen x, std::size_t count) {
  with_pieces(count, [=]<class Pieces>(Pieces) {
    const auto pieces = __builtin_bit_cast(Pieces, x);
    const auto last = pieces[0];
    const auto first = pieces[1];
    __builtin_memcpy(to, &first, sizeof first);
    __builtin_memcpy(to + count - sizeof last, &last, sizeof last);
  });
}

}  // namespace ogee::OGEE_BACKEND::native
