// Bytes on AVX2. bytes/scalar.hpp says what each name must do.
#pragma once

#include "kernels/simd/avx2.hpp"
#include "kernels/simd/bytes/pieces.hpp"
#include "kernels/simd/bytes/x86.hpp"

namespace ogee::avx2::native {

using Bytes [[gnu::vector_size(32)]] = std::uint8_t;

inline __m256i raw(Bytes x) { return __builtin_bit_cast(__m256i, x); }
inline Bytes bytes(__m256i x) { return __builtin_bit_cast(Bytes, x); }

inline Bytes load_few(const std::uint8_t* from, std::size_t count) {
  if (count <= 16) {
    return bytes(_mm256_broadcastsi128_si256(__builtin_bit_cast(__m128i, load_pieces(from, count))));
  }
  return bytes(
      _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(from), reinterpret_cast<const __m128i*>(from + count - 16)));
}

inline void store_few(std::uint8_t* to, Bytes x, std::size_t count) {
  if (count <= 16) {
    store_pieces(to, __builtin_bit_cast(Sixteen, _mm256_castsi256_si128(raw(x))), count);
  } else {
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(to), reinterpret_cast<__m128i*>(to + count - 16), raw(x));
  }
}

inline Bytes largest(Bytes x) { return bytes(_mm256_broadcastb_epi8(largest_first(raw(x)))); }

inline U32 words_of(Bytes x) { return raw(x); }
inline Bytes bytes_of(U32 x) { return bytes(x); }

inline U32 widen_quarter(Bytes x) { return _mm256_cvtepu8_epi32(_mm256_castsi256_si128(raw(x))); }
inline Bytes narrow_to_quarter(U32 x) {
  const __m256i low_bytes = _mm256_shuffle_epi8(x, _mm256_set1_epi32(0x0c080400));
  return bytes(_mm256_permutevar8x32_epi32(low_bytes, _mm256_set1_epi64x(std::int64_t{4} << 32)));
}

// vpshufb picks from a row of 16 entries, and gives 0 for a negative index. An index that falls by 16 a row thus reads
// every row up to its own, so rows that hold their xor with the one before add up to its entry. The two halves of the
// table share the falling index.
class Shuffles {
 public:
  explicit Shuffles(const std::uint8_t* entries) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 16; ++i) {
      const Bytes before = i % 8 == 0 ? Bytes{} : repeated(entries + 16 * (i - 1));
      rows_[i] = repeated(entries + 16 * i) ^ before;
    }
  }

  Bytes operator()(Bytes x) const {
    Bytes index = x & 127;
    Bytes low{};
    Bytes high{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      low ^= shuffle(rows_[i], index);
      high ^= shuffle(rows_[8 + i], index);
      index -= 16;
      asm("" : "+v"(index), "+v"(low), "+v"(high));  // Or compilers keep 7 constants and 16 results, and spill.
    }
    return bytes(_mm256_blendv_epi8(raw(low), raw(high), raw(x)));
  }

 private:
  static Bytes repeated(const std::uint8_t* row) {
    return bytes(_mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(row))));
  }
  static Bytes shuffle(Bytes row, Bytes index) { return bytes(_mm256_shuffle_epi8(raw(row), raw(index))); }

  Bytes rows_[16];
};

template <class Use>
void with_table(const std::uint8_t* entries, const Use& use) {
  use(Shuffles(entries));
}

}  // namespace ogee::avx2::native
