// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (SC 2011).
//
// A word lies in the low half of a 64-bit lane, where the widening multiplication wants it. Nothing reads
// the high halves, so they are never cleared.
#pragma once

#include "kernels/simd/simd.hpp"

namespace ogee::OGEE_BACKEND {

template <class U>
U times_low_half(const U& word, std::uint32_t multiplier) {
  OGEE_EACH_REGISTER(U, native::multiply_low_halves(word.part[i], Register<std::uint64_t>(multiplier)));
}

class Philox {
 public:
  explicit Philox(std::uint64_t key) {
    for (std::uint64_t round = 0; round < rounds; ++round) {
      keys_[round][0] = Register<std::uint64_t>(key + round * 0x9E3779B9U);
      keys_[round][1] = Register<std::uint64_t>((key >> 32U) + round * 0xBB67AE85U);
    }
  }

  // Turns the four words of each lane's counter into four random ones.
  template <class U>
  void scramble(U& a, U& b, U& c, U& d) const {
#pragma GCC unroll 10
    for (const auto& key : keys_) {
      const U first = times_low_half(a, 0xD2511F53U);
      const U second = times_low_half(c, 0xCD9E8D57U);
      a = keyed(b, key[0]) ^ (second >> 32);
      c = keyed(d, key[1]) ^ (first >> 32);
      b = second;
      d = first;
    }
  }

 private:
  static constexpr size_t rounds = 10;

  template <class U>
  static U keyed(const U& word, const Register<std::uint64_t>& key) {
    OGEE_EACH_REGISTER(U, word.part[i] ^ key);
  }

  Register<std::uint64_t> keys_[rounds][2];
};

}  // namespace ogee::OGEE_BACKEND
