// Dropout's mask, one element at a time, as docs/dropout.md defines it.
#pragma once

#include <array>
#include <cstdint>

namespace ogee::reference {

using PhiloxBlock = std::array<std::uint32_t, 4>;

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, SC 2011).
inline PhiloxBlock philox(PhiloxBlock block, std::array<std::uint32_t, 2> key) {
  for (int round = 0; round < 10; ++round) {
    const std::uint64_t left = std::uint64_t{0xD2511F53} * block[0];
    const std::uint64_t right = std::uint64_t{0xCD9E8D57} * block[2];
    block = {static_cast<std::uint32_t>(right >> 32U) ^ block[1] ^ key[0], static_cast<std::uint32_t>(right),
             static_cast<std::uint32_t>(left >> 32U) ^ block[3] ^ key[1], static_cast<std::uint32_t>(left)};
    key[0] += 0x9E3779B9;
    key[1] += 0xBB67AE85;
  }
  return block;
}

inline std::uint32_t dropout_draw(std::uint64_t seed, std::uint64_t index) {
  const std::uint64_t counter = 8 * (index / 64) + index / 2 % 8;
  const std::uint64_t word = 2 * (index / 16 % 2) + index % 2;
  const std::uint64_t shift = 16 * (index / 32 % 2);
  const auto sixteen_bits = [&](std::uint32_t level) {
    const PhiloxBlock block =
        philox({static_cast<std::uint32_t>(counter), static_cast<std::uint32_t>(counter >> 32U), level, 0},
               {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U)});
    return (block.at(word) >> shift) & 0xffffU;
  };
  return (sixteen_bits(0) << 16U) | sixteen_bits(1);
}

inline bool dropout_keeps(float p, std::uint64_t seed, std::uint64_t index) {
  return dropout_draw(seed, index) * 0x1p-32 >= static_cast<double>(p);
}

}  // namespace ogee::reference
