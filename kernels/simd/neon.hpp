// AArch64 NEON. kernels/simd/scalar.hpp says what each name must do.
#pragma once

#include <arm_neon.h>

#include "kernels/math/table_types.hpp"
#include "kernels/simd/batch.hpp"

namespace ogee::neon::native {

template <class T>
using Register = xsimd::batch<T, xsimd::neon64>;
using F32 = Register<float>;
using F64 = Register<double>;
using U32 = Register<std::uint32_t>;
using U64 = Register<std::uint64_t>;

constexpr std::size_t interleave = 4;
constexpr std::size_t table_size = 8;  // tbl slows down past two registers
constexpr bool has_scale = false;
constexpr bool has_range = false;
constexpr bool has_byte_masks = false;
constexpr bool has_stream = false;  // Arm cores detect streaming writes by themselves

inline F32 fma(F32 a, F32 b, F32 c) { return vfmaq_f32(c, a, b); }
inline F64 fma(F64 a, F64 b, F64 c) { return vfmaq_f64(c, a, b); }
template <class R>
R fused(R a, R b, R c) {
  return fma(a, b, c);
}
inline F32 sqrt(F32 x) { return vsqrtq_f32(x); }
inline F64 sqrt(F64 x) { return vsqrtq_f64(x); }

inline F32 at_least(F32 x, F32 bound) { return vmaxq_f32(x, bound); }
inline F64 at_least(F64 x, F64 bound) { return vbslq_f64(vcltq_f64(x, bound), bound, x); }
inline F32 at_most(F32 x, F32 bound) { return vminq_f32(x, bound); }
inline F64 at_most(F64 x, F64 bound) { return vbslq_f64(vcgtq_f64(x, bound), bound, x); }

inline F32 where(F32::batch_bool_type mask, F32 x) {
  return vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(x), mask));
}
inline F32 unless(F32::batch_bool_type mask, F32 x) {
  return vreinterpretq_f32_u32(vbicq_u32(vreinterpretq_u32_f32(x), mask));
}

// Lookups with the same index share the work of turning it into byte positions.
inline F32 lookup(const tables::Column<table_size>& column, U32 index) {
  const uint8x16_t low_bytes = {0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12};
  const uint8x16_t within_entry = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  const uint8x16_t entry = vshlq_n_u8(vqtbl1q_u8(vreinterpretq_u8_u32(index), low_bytes), 2);
  const uint8x16_t position = vbslq_u8(vdupq_n_u8(0b11100), entry, within_entry);
  // As one load: g++ makes a pair of constants anew for every lookup.
  const uint8x16x2_t table = vld1q_u8_x2(reinterpret_cast<const std::uint8_t*>(column.entries));
  return vreinterpretq_f32_u8(vqtbl2q_u8(table, position));
}

inline std::array<F32, 4> gather(const tables::Cubic* rows, U32& offsets) {
  const auto row = [at = rows_at(rows, offsets)](std::size_t lane) { return vld1q_f32(at(lane)); };
  const float32x4x2_t ab = vuzpq_f32(row(0), row(1));
  const float32x4x2_t cd = vuzpq_f32(row(2), row(3));
  const float32x4x2_t even = vuzpq_f32(ab.val[0], cd.val[0]);
  const float32x4x2_t odd = vuzpq_f32(ab.val[1], cd.val[1]);
  return {even.val[0], odd.val[0], even.val[1], odd.val[1]};
}

inline F32 load_first(const float* from, std::size_t count) {
  const float32x2_t zero = vdup_n_f32(0);
  const float32x2_t last = (count & 1) != 0 ? vld1_lane_f32(from + count - 1, zero, 0) : zero;
  return (count & 2) != 0 ? vcombine_f32(vld1_f32(from), last) : vcombine_f32(last, zero);
}

inline void store_first(float* to, F32 x, std::size_t count) {
  float32x2_t rest = vget_low_f32(x);
  if ((count & 2) != 0) {
    vst1_f32(to, rest);
    rest = vget_high_f32(x);
  }
  if ((count & 1) != 0) {
    vst1_lane_f32(to + count - 1, rest, 0);
  }
}

inline F32 load_f16(const std::uint16_t* from) { return vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(from))); }

inline F32 load_first_f16(const std::uint16_t* from, std::size_t count) {
  uint16x4_t bits = vld1_lane_u16(from, vdup_n_u16(0), 0);
  bits = count > 1 ? vld1_lane_u16(from + 1, bits, 1) : bits;
  bits = count > 2 ? vld1_lane_u16(from + 2, bits, 2) : bits;
  return vcvt_f32_f16(vreinterpret_f16_u16(bits));
}

inline void store_f16(std::uint16_t* to, F32 a, F32 b) {
  vst1q_u16(to, vreinterpretq_u16_f16(vcvt_high_f16_f32(vcvt_f16_f32(a), b)));
}

inline F32 load_bf16(const std::uint16_t* from) { return vreinterpretq_f32_u32(vshll_n_u16(vld1_u16(from), 16)); }

// Rounds in 16-bit lanes.
inline void store_bf16(std::uint16_t* to, F32 a, F32 b) {
  const uint16x8x2_t halves = vuzpq_u16(vreinterpretq_u16_f32(a), vreinterpretq_u16_f32(b));
  const uint16x8_t up = vcgtq_u16(halves.val[0] | (halves.val[1] & vdupq_n_u16(1)), vdupq_n_u16(0x8000));
  vst1q_u16(to, vsubq_u16(halves.val[1], up));
}

inline void stream(float* to, F32 x) { vst1q_f32(to, x); }
inline void finish_streaming() {}

inline U64 multiply_low_halves(U64 a, U64 b) { return vmull_u32(vmovn_u64(a), vmovn_u64(b)); }

inline void widen(F32 x, F64* halves) {
  halves[0] = vcvt_f64_f32(vget_low_f32(x));
  halves[1] = vcvt_high_f64_f32(x);
}

inline F32 narrow(const F64* halves) { return vcvt_high_f32_f64(vcvt_f32_f64(halves[0]), halves[1]); }

}  // namespace ogee::neon::native
