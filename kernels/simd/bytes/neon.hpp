// Bytes on NEON. bytes/scalar.hpp says what each name must do.
#pragma once

#include "kernels/simd/bytes/pieces.hpp"
#include "kernels/simd/neon.hpp"

namespace ogee::neon::native {

using Bytes = uint8x16_t;

inline Bytes load_few(const std::uint8_t* from, std::size_t count) {
  return __builtin_bit_cast(Bytes, load_pieces(from, count));
}
inline void store_few(std::uint8_t* to, Bytes x, std::size_t count) {
  store_pieces(to, __builtin_bit_cast(Sixteen, x), count);
}

inline Bytes largest(Bytes x) { return vdupq_n_u8(vmaxvq_u8(x)); }

inline U32 words_of(Bytes x) { return vreinterpretq_u32_u8(x); }
inline Bytes bytes_of(U32 x) { return vreinterpretq_u8_u32(x); }

inline U32 widen_quarter(Bytes x) { return vmovl_u16(vget_low_u16(vmovl_u8(vget_low_u8(x)))); }
inline Bytes narrow_to_quarter(U32 x) { return vqtbl1q_u8(vreinterpretq_u8_u32(x), Bytes{0, 4, 8, 12}); }

// tbl picks from 64 entries, and gives 0 for an index past them. Unlike a chain of tbx, the four run side by side.
template <class Use>
void with_table(const std::uint8_t* entries, const Use& use) {
  const uint8x16x4_t a = vld1q_u8_x4(entries);
  const uint8x16x4_t b = vld1q_u8_x4(entries + 64);
  const uint8x16x4_t c = vld1q_u8_x4(entries + 128);
  const uint8x16x4_t d = vld1q_u8_x4(entries + 192);
  use([&](Bytes x) {
    return (vqtbl4q_u8(a, x) | vqtbl4q_u8(b, x ^ 64)) | (vqtbl4q_u8(c, x ^ 128) | vqtbl4q_u8(d, x ^ 192));
  });
}

}  // namespace ogee::neon::native
