// AVX2 with FMA. kernels/simd/scalar.hpp says what each name must do.
#pragma once

#include "kernels/simd/x86.hpp"

#include "kernels/math/table_types.hpp"
#include "kernels/simd/batch.hpp"

namespace ogee::avx2::native {

template <class T>
using Register = xsimd::batch<T, xsimd::fma3<xsimd::avx2>>;
using F32 = Register<float>;
using F64 = Register<double>;
using U32 = Register<std::uint32_t>;
using U64 = Register<std::uint64_t>;

constexpr std::size_t interleave = 2;
constexpr std::size_t table_size = 8;
constexpr bool has_scale = false;
constexpr bool has_range = false;
constexpr bool has_byte_masks = false;
constexpr bool has_stream = true;

inline F32 fma(F32 a, F32 b, F32 c) { return _mm256_fmadd_ps(a, b, c); }
inline F64 fma(F64 a, F64 b, F64 c) { return _mm256_fmadd_pd(a, b, c); }
template <class R>
R fused(R a, R b, R c) {
  return fma(a, b, c);
}
inline F32 sqrt(F32 x) { return _mm256_sqrt_ps(x); }
inline F64 sqrt(F64 x) { return _mm256_sqrt_pd(x); }

// These instructions return their second operand if either is NaN.
inline F32 at_least(F32 x, F32 bound) { return _mm256_max_ps(bound, x); }
inline F64 at_least(F64 x, F64 bound) { return _mm256_max_pd(bound, x); }
inline F32 at_most(F32 x, F32 bound) { return _mm256_min_ps(bound, x); }
inline F64 at_most(F64 x, F64 bound) { return _mm256_min_pd(bound, x); }

inline F32 where(F32::batch_bool_type mask, F32 x) { return _mm256_and_ps(mask, x); }
inline F32 unless(F32::batch_bool_type mask, F32 x) { return _mm256_andnot_ps(mask, x); }

inline F32 lookup(const tables::Column<table_size>& column, U32 index) {
  return _mm256_permutevar8x32_ps(_mm256_load_ps(column.entries), index);
}

// Eight 16-byte loads and a transpose, which costs far less than four gather instructions.
inline std::array<F32, 4> gather(const tables::Cubic* rows, U32& offsets) {
  const auto row = rows_at(rows, offsets);
  const auto pair = [&](std::size_t lane) { return _mm256_loadu2_m128(row(lane + 4), row(lane)); };
  const __m256 a = pair(0);
  const __m256 b = pair(1);
  const __m256 c = pair(2);
  const __m256 d = pair(3);
  const __m256 low_ab = _mm256_shuffle_ps(a, b, 0x44);
  const __m256 low_cd = _mm256_shuffle_ps(c, d, 0x44);
  const __m256 high_ab = _mm256_shuffle_ps(a, b, 0xee);
  const __m256 high_cd = _mm256_shuffle_ps(c, d, 0xee);
  return {_mm256_shuffle_ps(low_ab, low_cd, 0x88), _mm256_shuffle_ps(low_ab, low_cd, 0xdd),
          _mm256_shuffle_ps(high_ab, high_cd, 0x88), _mm256_shuffle_ps(high_ab, high_cd, 0xdd)};
}

inline F32 load_first(const float* from, std::size_t count) {
  const __m256i lane = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
  return _mm256_maskload_ps(from, _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(count)), lane));
}

// In pieces, as a masked store takes dozens of cycles on AMD processors.
inline void store_first(float* to, F32 x, std::size_t count) {
  __m128 rest = _mm256_castps256_ps128(x);
  if ((count & 4) != 0) {
    _mm_storeu_ps(to, rest);
    rest = _mm256_extractf128_ps(x, 1);
  }
  if ((count & 2) != 0) {
    _mm_storeu_si64(to + (count & 4), _mm_castps_si128(rest));
    rest = _mm_movehl_ps(rest, rest);
  }
  if ((count & 1) != 0) {
    _mm_store_ss(to + count - 1, rest);
  }
}

inline F32 load_f16(const std::uint16_t* from) {
  return _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
}

// Masked loads move whole pairs, so the last value comes by itself.
inline F32 load_first_f16(const std::uint16_t* from, std::size_t count) {
  const __m128i last_lane = _mm_set1_epi16(static_cast<short>(count - 1));
  const __m128i whole = _mm_cmpgt_epi16(last_lane, _mm_setr_epi16(0, 0, 2, 2, 4, 4, 6, 6));
  const __m128i is_last = _mm_cmpeq_epi16(last_lane, _mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7));
  const __m128i last = _mm_set1_epi16(static_cast<short>(from[count - 1]));
  return _mm256_cvtph_ps(_mm_blendv_epi8(_mm_maskload_epi32(reinterpret_cast<const int*>(from), whole), last, is_last));
}

inline void store_f16(std::uint16_t* to, F32 a, F32 b) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm256_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to + 8), _mm256_cvtps_ph(b, _MM_FROUND_TO_NEAREST_INT));
}

inline F32 load_bf16(const std::uint16_t* from) {
  const __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
  const __m256i places =
      _mm256_setr_epi16(-1, 0x100, -1, 0x302, -1, 0x504, -1, 0x706, -1, 0x908, -1, 0xb0a, -1, 0xd0c, -1, 0xf0e);
  return _mm256_castsi256_ps(_mm256_shuffle_epi8(twice, places));
}

// Rounds in 16-bit lanes. The average's top bit is the carry out of low + 0x7fff + (high & 1).
inline void store_bf16(std::uint16_t* to, F32 a, F32 b) {
  const __m256i apart =
      _mm256_broadcastsi128_si256(_mm_setr_epi16(0x100, 0x504, 0x908, 0xd0c, 0x302, 0x706, 0xb0a, 0xf0e));
  const __m256i first = _mm256_shuffle_epi8(_mm256_castps_si256(a), apart);
  const __m256i second = _mm256_shuffle_epi8(_mm256_castps_si256(b), apart);
  const __m256i high = _mm256_unpackhi_epi64(first, second);
  const __m256i carry =
      _mm256_avg_epu16(_mm256_unpacklo_epi64(first, second), (high & _mm256_set1_epi16(1)) | _mm256_set1_epi16(0x7ffe));
  const __m256i rounded = _mm256_add_epi16(high, _mm256_srli_epi16(carry, 15));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm256_permute4x64_epi64(rounded, 0xd8));
}

inline void stream(float* to, F32 x) { _mm256_stream_ps(to, x); }
inline void finish_streaming() { _mm_sfence(); }

inline U64 multiply_low_halves(U64 a, U64 b) { return _mm256_mul_epu32(a, b); }

inline void widen(F32 x, F64* halves) {
  halves[0] = _mm256_cvtps_pd(_mm256_castps256_ps128(x));
  halves[1] = _mm256_cvtps_pd(_mm256_extractf128_ps(x, 1));
}

inline F32 narrow(const F64* halves) { return _mm256_set_m128(_mm256_cvtpd_ps(halves[1]), _mm256_cvtpd_ps(halves[0])); }

}  // namespace ogee::avx2::native
