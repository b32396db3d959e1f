// The element-wise loop: y[i] = f(inputs[i]...). Every element takes the same arithmetic, wherever it lies.
#pragma once

#include "kernels/simd/simd.hpp"

namespace ogee::OGEE_BACKEND {

using OneRegister = Floats<register_lanes<float>>;
using Block = Floats<register_lanes<float> * native::interleave>;

// The next `count` elements, or a register's worth if there are more. Lanes past them are 0.
inline OneRegister load_up_to(const float* from, size_t count) {
  if (count >= OneRegister::lanes) {
    return OneRegister::load(from);
  }
  OGEE_EACH_REGISTER(OneRegister, native::load_first(from, count));
}

inline void store_up_to(float* to, const OneRegister& x, size_t count) {
  if (count >= OneRegister::lanes) {
    x.store(to);
  } else {
    native::store_first(to, x.part[0], count);
  }
}

// From this length it pays to spend a partial register on aligning the stores.
constexpr size_t align_from = 256;
// An output this long will have left the cache before anything reads it, so it may as well bypass it,
// which saves fetching each line only to overwrite it.
constexpr size_t stream_from = size_t{1} << 22;

template <class F, class... Input>
void map(const F& f, float* y, size_t n, const Input*... inputs) {
  const auto address = reinterpret_cast<std::uintptr_t>(y);
  const bool streaming =
      native::has_stream && n >= stream_from && address % sizeof(float) == 0 && ((inputs != y) && ...);
  size_t i = 0;
  size_t edge = n >= align_from ? -address % sizeof(OneRegister) / sizeof(float) : 0;
  // The head and the tail share one copy of the code for single registers.
  while (true) {
    for (; i < edge; i += OneRegister::lanes) {
      store_up_to(y + i, f(load_up_to(inputs + i, edge - i)...), edge - i);
    }
    if (edge == n) {
      break;
    }
    const size_t end = n - (n - edge) % Block::lanes;
    for (i = edge; i < end; i += Block::lanes) {
      const Block result = f(Block::load(inputs + i)...);
      if (streaming) [[unlikely]] {
        result.stream(y + i);
      } else {
        result.store(y + i);
      }
    }
    edge = n;
  }
  if (streaming) {
    native::finish_streaming();
  }
}

}  // namespace ogee::OGEE_BACKEND
