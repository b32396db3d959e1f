// Bytes on AVX-512, with VBMI where the processor has it. bytes/scalar.hpp says what each name must do.
#pragma once

#include <cstdlib>
#include <cstring>

#include "kernels/simd/avx512.hpp"

namespace ogee::avx512::native {

using Bytes [[gnu::vector_size(64)]] = std::uint8_t;

inline __m512i raw(Bytes x) { return __builtin_bit_cast(__m512i, x); }
inline Bytes bytes(__m512i x) { return __builtin_bit_cast(Bytes, x); }

inline Bytes shuffle(Bytes row, Bytes index) { return bytes(_mm512_shuffle_epi8(raw(row), raw(index))); }
inline Bytes repeated(const std::uint8_t* row) { return bytes(_mm512_broadcast_i32x4(_mm_loadu_epi8(row))); }
inline Bytes by_top_bit(Bytes x, Bytes clear, Bytes set) {
  return bytes(_mm512_mask_blend_epi8(_mm512_movepi8_mask(raw(x)), raw(clear), raw(set)));
}

}  // namespace ogee::avx512::native

#include "kernels/simd/bytes/x86.hpp"

namespace ogee::avx512::native {

inline __mmask64 first_bytes(std::size_t count) { return ~std::uint64_t{0} >> (64 - count); }
inline Bytes load_few(const std::uint8_t* from, std::size_t count) {
  return bytes(_mm512_mask_loadu_epi8(raw(Bytes{} + *from), first_bytes(count), from));
}
inline void store_few(std::uint8_t* to, Bytes x, std::size_t count) {
  _mm512_mask_storeu_epi8(to, first_bytes(count), raw(x));
}

inline Bytes largest(Bytes x) {
  const __m256i half = _mm256_max_epu8(_mm512_castsi512_si256(raw(x)), _mm512_extracti64x4_epi64(raw(x), 1));
  return bytes(_mm512_broadcastb_epi8(largest_first(half)));
}

inline U32 widen_quarter(Bytes x) { return _mm512_cvtepu8_epi32(_mm512_castsi512_si128(raw(x))); }
inline Bytes narrow_to_quarter(U32 x) { return bytes(_mm512_zextsi128_si512(_mm512_cvtepi32_epi8(x))); }

// Asked once. OGEE_WITHOUT=vbmi runs the code of processors that lack it.
inline bool has_vbmi() {
  static constinit int known = -1;
  int answer = __atomic_load_n(&known, __ATOMIC_RELAXED);
  if (answer < 0) [[unlikely]] {
    const char* const without = std::getenv("OGEE_WITHOUT");
    answer = __builtin_cpu_supports("avx512vbmi") && (without == nullptr || std::strcmp(without, "vbmi") != 0) ? 1 : 0;
    __atomic_store_n(&known, answer, __ATOMIC_RELAXED);
  }
  return answer != 0;
}

// vpermt2b picks from 128 entries.
struct Permutes {
  __m512i quarters[4];

  [[gnu::target("avx512vbmi")]] Bytes operator()(Bytes x) const {
    return by_top_bit(x, bytes(_mm512_permutex2var_epi8(quarters[0], raw(x), quarters[1])),
                      bytes(_mm512_permutex2var_epi8(quarters[2], raw(x), quarters[3])));
  }
};

template <class Use>
[[gnu::target("avx512vbmi"), gnu::flatten]] void with_permutes(const std::uint8_t* entries, Use use) {
  use(Permutes{{_mm512_loadu_si512(entries), _mm512_loadu_si512(entries + 64), _mm512_loadu_si512(entries + 128),
                _mm512_loadu_si512(entries + 192)}});
}

template <class Use>
void with_table(const std::uint8_t* entries, const Use& use) {
  if (has_vbmi()) {
    with_permutes(entries, use);
  } else {
    use(Shuffles(entries));
  }
}

}  // namespace ogee::avx512::native
