// What the bytes of AVX2 and AVX-512 have in common.
#pragma once

#include "kernels/simd/x86.hpp"

namespace ogee::OGEE_BACKEND::native {

// The largest of 32 bytes, in the first. phminposuw finds the least 16-bit lane, so it gets the complements.
inline __m128i largest_first(__m256i x) {
  const __m128i ones = _mm_set1_epi8(-1);
  const __m128i flipped = _mm_max_epu8(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1)) ^ ones;
  return _mm_minpos_epu16(_mm_min_epu8(flipped, _mm_srli_epi16(flipped, 8))) ^ ones;
}

}  // namespace ogee::OGEE_BACKEND::native
