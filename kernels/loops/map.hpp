// The element-wise loop: y[i] = f(inputs[i]...). Every element takes the same arithmetic, wherever it lies.
#pragma once

#include "kernels/simd/elements.hpp"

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

// An f whose chain of dependent instructions is so long that the processor cannot look far enough ahead
// to overlap neighbouring blocks. The loop runs each half over a batch of blocks.
template <class First, class Second>
struct TwoPasses {
  First first;    // (inputs...) -> state
  Second second;  // (state, inputs...) -> result

  auto operator()(const auto&... inputs) const { return second(first(inputs...), inputs...); }
};

template <class First, class Second>
TwoPasses(First, Second) -> TwoPasses<First, Second>;

// Calls put(i, f(inputs + i...)) for each vector V of [begin, end).
template <class V, class F, class Put, class... Input>
void each_block(const F& f, const Put& put, size_t begin, size_t end, const Input*... inputs) {
  for (size_t i = begin; i < end; i += V::lanes) {
    put(i, f(load_as<V>(inputs + i)...));
  }
}

template <class V, class First, class Second, class Put, class... Input>
void each_block(const TwoPasses<First, Second>& f, const Put& put, size_t begin, size_t end, const Input*... inputs) {
  using State = decltype(f.first(load_as<V>(inputs)...));
  constexpr size_t batch = 512 / V::lanes * V::lanes;
  State states[batch / V::lanes];
  for (; begin < end; begin += batch) {
    const size_t stop = end - begin < batch ? end : begin + batch;
    State* state = states;
#pragma GCC unroll 1
    for (size_t i = begin; i < stop; i += V::lanes) {
      *state++ = f.first(load_as<V>(inputs + i)...);
    }
    state = states;
#pragma GCC unroll 1
    for (size_t i = begin; i < stop; i += V::lanes) {
      put(i, f.second(*state++, load_as<V>(inputs + i)...));
    }
  }
}

// With registers of one lane there is no tail, and one copy of f serves.
template <class F, class... Input>
  requires(OneRegister::lanes == 1)
void map(const F& f, float* y, size_t n, const Input*... inputs) {
  each_block<OneRegister>(f, [&](size_t i, const OneRegister& result) { result.store(y + i); }, 0, n, inputs...);
}

template <class F, class... Input>
void map(const F& f, float* y, size_t n, const Input*... inputs) {
  const auto address = reinterpret_cast<std::uintptr_t>(y);
  const bool streaming =
      native::has_stream && n >= stream_from && address % sizeof(float) == 0 && ((inputs != y) && ...);
  const auto put = [&](size_t i, const Block& result) {
    if (streaming) [[unlikely]] {
      result.stream(y + i);
    } else {
      result.store(y + i);
    }
  };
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
    i = n - (n - edge) % Block::lanes;
    each_block<Block>(f, put, edge, i, inputs...);
    edge = n;
  }
  if (streaming) {
    native::finish_streaming();
  }
}

}  // namespace ogee::OGEE_BACKEND
