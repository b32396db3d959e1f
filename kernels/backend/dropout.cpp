// The dropout kernels of one back end.
#include "kernels/loops/draws.hpp"
#include "kernels/loops/map_blocks.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

// It selects, since a product with 0 would turn a dropped infinity into NaN.
template <class T>
[[gnu::flatten]] ogee_status drop(const void* from, void* to, size_t n, const Dropout& dropout, std::uint64_t offset) {
  const auto* const x = static_cast<const T*>(from);
  auto* const y = static_cast<T*>(to);
  const auto scale = static_cast<typename BlockOf<T>::Element>(dropout.scale);
  Draws(dropout).for_each_piece(n, offset, [&](size_t at, size_t count, const float* draws, float bar) {
    const auto keep = [&](const auto& change) {
      const auto f = [=]<class V>(const V& v, const V& draw) { return where(draw >= bar, change(v)); };
      if constexpr (std::is_same_v<T, float>) {
        map(f, y + at, count, x + at, draws);
      } else {
        map_blocks<BlockOf<T>>(f, y + at, count, x + at, draws);
      }
    };
    if (scale == 1) {
      keep([](const auto& v) { return v; });
    } else {
      keep([scale](const auto& v) { return v * scale; });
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

#define OGEE_TYPED(type, ...) \
  extern constinit const Tiers<DropoutKernel> dropout_##type{{drop<element::type>, drop<element::type>}};
OGEE_TYPES(OGEE_TYPED, )
extern constinit const Tiers<MaskKernel> dropout_mask{{write_mask, write_mask}};

}  // namespace ogee::OGEE_BACKEND
