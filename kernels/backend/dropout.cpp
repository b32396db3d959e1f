// The dropout kernels of one back end.
#include "kernels/loops/draws.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

// It selects, since a product with 0 would turn a dropped infinity into NaN.
[[gnu::flatten]] ogee_status drop(const float* x, float* y, size_t n, const Dropout& dropout, std::uint64_t offset) {
  const float scale = dropout.scale;
  Draws(dropout).for_each_piece(n, offset, [&](size_t at, size_t count, const float* draws, float bar) {
    if (scale == 1) {
      map([=]<class V>(const V& v, const V& draw) { return where(draw >= bar, v); }, y + at, count, x + at, draws);
    } else {
      map([=]<class V>(const V& v, const V& draw) { return where(draw >= bar, v * scale); }, y + at, count, x + at,
          draws);
    }
  });
  return OGEE_OK;
}

[[gnu::flatten]] ogee_status write_mask(std::uint8_t* keep, size_t n, const Dropout& dropout, std::uint64_t offset) {
  Draws(dropout).for_each_piece(n, offset, [keep](size_t at, size_t count, const float* draws, float bar) {
    std::uint8_t* const to = keep + at;
    for (size_t i = 0; i < count; ++i) {  // Compilers vectorise this, with each instruction set's own narrowing.
      to[i] = draws[i] >= bar ? 1 : 0;
    }
  });
  return OGEE_OK;
}

}  // namespace

extern constinit const Tiers<DropoutKernel> dropout_f32{{drop, drop}};
extern constinit const Tiers<MaskKernel> dropout_mask{{write_mask, write_mask}};

}  // namespace ogee::OGEE_BACKEND
