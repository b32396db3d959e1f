// What AVX2 and AVX-512 do alike. Each defines Bytes and the operations used here before it includes this.
#pragma once

namespace ogee::OGEE_BACKEND::native {

inline U32 words_of(Bytes x) { return raw(x); }
inline Bytes bytes_of(U32 x) { return bytes(x); }

// The largest of 32 bytes, in the first. phminposuw finds the least 16-bit lane, so it gets the complements.
inline __m128i largest_first(__m256i x) {
  const __m128i ones = _mm_set1_epi8(-1);
  const __m128i flipped = _mm_max_epu8(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1)) ^ ones;
  return _mm_minpos_epu16(_mm_min_epu8(flipped, _mm_srli_epi16(flipped, 8))) ^ ones;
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
    return by_top_bit(x, low, high);
  }

 private:
  Bytes rows_[16];
};

}  // namespace ogee::OGEE_BACKEND::native
