// Bytes on AVX-512, with VBMI where the processor has it. bytes/scalar.hpp says what each name must do.
#pragma once

#include <cstdlib>
#include <cstring>

#include "kernels/simd/avx512.hpp"
#include "kernels/simd/bytes/x86.hpp"

namespace ogee::avx512::native {

using Bytes [[gnu::vector_size(64)]] = std::uint8_t;

inline __m512i raw(Bytes x) { return __builtin_bit_cast(__m512i, x); }
inline Bytes bytes(__m512i x) { return __builtin_bit_cast(Bytes, x); }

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

inline U32 words_of(Bytes x) { return raw(x); }
inline Bytes bytes_of(U32 x) { return bytes(x); }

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

// A table in four registers. A permute picks from two.
struct Quarters {
  explicit Quarters(const std::uint8_t* entries)
      : a(_mm512_loadu_si512(entries)),
        b(_mm512_loadu_si512(entries + 64)),
        c(_mm512_loadu_si512(entries + 128)),
        d(_mm512_loadu_si512(entries + 192)) {}

  __m512i a, b, c, d;
};

struct BytePermutes : Quarters {
  using Quarters::Quarters;

  [[gnu::target("avx512vbmi")]] Bytes operator()(Bytes x) const {
    return bytes(_mm512_mask_blend_epi8(_mm512_movepi8_mask(raw(x)), _mm512_permutex2var_epi8(a, raw(x), b),
                                        _mm512_permutex2var_epi8(c, raw(x), d)));
  }
};

// Without VBMI, vpermt2w fetches pairs of entries, and each byte's low bit picks one. That is 4 permutes, where
// vpshufb would take 16.
struct WordPermutes : Quarters {
  using Quarters::Quarters;

  Bytes operator()(Bytes x) const {
    const __m512i of_even = pairs(_mm512_slli_epi16(raw(x), 8));
    const __m512i of_odd = pairs(raw(x));
    constexpr __mmask64 odd = 0xaaaa'aaaa'aaaa'aaaa;
    const __m512i firsts = _mm512_mask_blend_epi8(odd, of_even, _mm512_slli_epi16(of_odd, 8));
    const __m512i seconds = _mm512_mask_blend_epi8(odd, _mm512_srli_epi16(of_even, 8), of_odd);
    return bytes(_mm512_mask_blend_epi8(_mm512_test_epi8_mask(raw(x), _mm512_set1_epi8(1)), firsts, seconds));
  }

  // For the high byte of each word.
  [[nodiscard]] __m512i pairs(__m512i words) const {
    const __m512i index = _mm512_srli_epi16(words, 9);
    return _mm512_mask_blend_epi16(_mm512_movepi16_mask(words), _mm512_permutex2var_epi16(a, index, b),
                                   _mm512_permutex2var_epi16(c, index, d));
  }
};

template <class Use>
[[gnu::target("avx512vbmi"), gnu::flatten]] void with_vbmi(const std::uint8_t* entries, const Use& use) {
  use(BytePermutes(entries));
}

template <class Use>
void with_table(const std::uint8_t* entries, const Use& use) {
  if (has_vbmi()) {
    with_vbmi(entries, use);
  } else {
    use(WordPermutes(entries));
  }
}

}  // namespace ogee::avx512::native
