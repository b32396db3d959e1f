// The element-wise loop for any element types. It keeps one copy of f, so the tail is padded to a whole vector.
#pragma once

#include <cstring>

#include "kernels/loops/map.hpp"

namespace ogee::OGEE_BACKEND {

// Hides the count, as g++ turns a copy that it knows to be short into a slow string instruction.
inline void* copy_bytes(void* to, const void* from, size_t count) {
  asm("" : "+r"(count));
  return std::memcpy(to, from, count);
}

// Pads with copies of an element, as a filler might send f down a slow path.
template <size_t Lanes, class T>
[[gnu::noinline]] const T* padded(void* buffer, const T* from, size_t count) {
  for (size_t i = 0; i < Lanes; ++i) {
    std::memcpy(static_cast<T*>(buffer) + i, from, sizeof(T));
  }
  return static_cast<const T*>(copy_bytes(buffer, from, count * sizeof(T)));
}

// y[i] = f(inputs[i]...), in vectors V.
template <class V, class F, class Output, class... Input>
void map_blocks(const F& f, Output* y, size_t n, const Input*... inputs) {
  alignas(64) unsigned char spare[sizeof...(Input) + 1][sizeof(V)];
  const size_t rest = n % V::lanes;
  Output* to = y;
  for (size_t count = n - rest;; count = V::lanes) {
    each_block<V>(f, [to](size_t i, const auto& result) { store_as(to + i, result); }, 0, count, inputs...);
    if (rest == 0) {
      return;
    }
    if (to != y) {
      copy_bytes(y + n - rest, to, rest * sizeof(Output));
      return;
    }
    size_t k = 0;
    ((inputs = padded<V::lanes>(spare[k++], inputs + count, rest)), ...);
    to = reinterpret_cast<Output*>(spare[k]);
  }
}

// The vector that holds T's values exactly, and is long enough for store_as.
template <class T>
using BlockOf =
    std::conditional_t<std::is_same_v<T, double>, Doubles<Block::lanes / (Block::lanes > 2 ? 2 : 1)>, Block>;

// The quickest loop for arrays of T.
template <class T, class F, class... Input>
void map_as(const F& f, void* y, size_t n, const Input*... inputs) {
  if constexpr (std::is_same_v<T, float>) {
    map(f, static_cast<T*>(y), n, static_cast<const T*>(inputs)...);
  } else {
    map_blocks<BlockOf<T>>(f, static_cast<T*>(y), n, static_cast<const T*>(inputs)...);
  }
}

}  // namespace ogee::OGEE_BACKEND
