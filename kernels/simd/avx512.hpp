// AVX-512 (F, DQ, BW, VL). kernels/simd/scalar.hpp says what each name must do.
#pragma once

#include "kernels/simd/x86.hpp"

#include "kernels/math/table_types.hpp"
#include "kernels/simd/batch.hpp"

namespace ogee::avx512::native {

template <class T>
using Register = xsimd::batch<T, xsimd::avx512bw>;
using F32 = Register<float>;
using F64 = Register<double>;
using U32 = Register<std::uint32_t>;
using U64 = Register<std::uint64_t>;

constexpr std::size_t interleave = 4;
constexpr std::size_t table_size = 32;
constexpr bool has_scale = true;
constexpr bool has_range = true;
constexpr bool has_byte_masks = true;
constexpr bool has_stream = true;

inline F32 fma(F32 a, F32 b, F32 c) { return _mm512_fmadd_ps(a, b, c); }
inline F64 fma(F64 a, F64 b, F64 c) { return _mm512_fmadd_pd(a, b, c); }
template <class R>
R fused(R a, R b, R c) {
  return fma(a, b, c);
}
inline F32 sqrt(F32 x) { return _mm512_sqrt_ps(x); }
inline F64 sqrt(F64 x) { return _mm512_sqrt_pd(x); }

// These instructions return their second operand if either is NaN.
inline F32 at_least(F32 x, F32 bound) { return _mm512_max_ps(bound, x); }
inline F64 at_least(F64 x, F64 bound) { return _mm512_max_pd(bound, x); }
inline F32 at_most(F32 x, F32 bound) { return _mm512_min_ps(bound, x); }
inline F64 at_most(F64 x, F64 bound) { return _mm512_min_pd(bound, x); }

inline F32 least_magnitude(F32 a, F32 b) { return _mm512_range_ps(a, b, 0b1010); }
inline F32 scale(F32 x, F32 exponent) { return _mm512_scalef_ps(x, exponent); }
inline F64 scale(F64 x, F64 exponent) { return _mm512_scalef_pd(x, exponent); }
inline F32 fraction(F32 x) { return _mm512_reduce_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC); }
inline F32 past_half(F32 x) { return _mm512_reduce_ps(x, 0x10 | _MM_FROUND_NO_EXC); }

inline F32 lookup(const tables::Column<table_size>& column, U32 index) {
  return _mm512_permutex2var_ps(_mm512_load_ps(column.entries), index, _mm512_load_ps(column.entries + 16));
}

inline __mmask16 first_lanes(std::size_t count) { return static_cast<__mmask16>((1U << count) - 1); }
inline F32 load_first(const float* from, std::size_t count) { return _mm512_maskz_loadu_ps(first_lanes(count), from); }
inline void store_first(float* to, F32 x, std::size_t count) { _mm512_mask_storeu_ps(to, first_lanes(count), x); }
inline __mmask64 first_bytes(std::size_t count) { return count < 64 ? (std::uint64_t{1} << count) - 1 : UINT64_MAX; }
inline F32 load_bytes(const void* from, std::size_t count, F32 rest) {
  return _mm512_castsi512_ps(_mm512_mask_loadu_epi8(_mm512_castps_si512(rest), first_bytes(count), from));
}
inline void store_bytes(void* to, F32 x, std::size_t count) {
  _mm512_mask_storeu_epi8(to, first_bytes(count), _mm512_castps_si512(x));
}
inline void stream(float* to, F32 x) { _mm512_stream_ps(to, x); }
inline void finish_streaming() { _mm_sfence(); }

inline F32 load_f16(const std::uint16_t* from) { return _mm512_cvtph_ps(_mm256_loadu_epi16(from)); }
inline F32 load_first_f16(const std::uint16_t* from, std::size_t count) {
  return _mm512_cvtph_ps(_mm256_maskz_loadu_epi16(first_lanes(count), from));
}

inline void store_f16(std::uint16_t* to, F32 a, F32 b) {
  _mm256_storeu_epi16(to, _mm512_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT));
  _mm256_storeu_epi16(to + 16, _mm512_cvtps_ph(b, _MM_FROUND_TO_NEAREST_INT));
}

inline F32 load_bf16(const std::uint16_t* from) {
  return _mm512_castsi512_ps(_mm512_slli_epi32(_mm512_cvtepu16_epi32(_mm256_loadu_epi16(from)), 16));
}

// Rounds in 16-bit lanes. AVX512-BF16's conversion flushes subnormals, and with a guard for them is no shorter.
inline void store_bf16(std::uint16_t* to, F32 a, F32 b) {
  const __m512i one = _mm512_set1_epi16(1);
  const __m512i even = _mm512_set_epi16(62, 60, 58, 56, 54, 52, 50, 48, 46, 44, 42, 40, 38, 36, 34, 32, 30, 28, 26, 24,
                                        22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
  const __m512i low = _mm512_permutex2var_epi16(_mm512_castps_si512(a), even, _mm512_castps_si512(b));
  const __m512i high = _mm512_permutex2var_epi16(_mm512_castps_si512(a), even | one, _mm512_castps_si512(b));
  const __mmask32 up = _mm512_cmpgt_epu16_mask(low | (high & one), _mm512_set1_epi16(INT16_MIN));
  _mm512_storeu_si512(to, _mm512_mask_add_epi16(high, up, high, one));
}

inline U64 multiply_low_halves(U64 a, U64 b) { return _mm512_mul_epu32(a, b); }

inline void widen(F32 x, F64* halves) {
  halves[0] = _mm512_cvtps_pd(_mm512_castps512_ps256(x));
  halves[1] = _mm512_cvtps_pd(_mm512_extractf32x8_ps(x, 1));
}

inline F32 narrow(const F64* halves) {
  return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(halves[0])), _mm512_cvtpd_ps(halves[1]), 1);
}

}  // namespace ogee::avx512::native
