// The element-wise loop for any element types. It keeps one copy of f, and so has no tail of single registers.
#pragma once

#include <cstddef>
#include <cstring>

#include "kernels/loops/map.hpp"

namespace ogee::OGEE_BACKEND {

// Copies fewer than Size bytes into a buffer of that size. A filler might send a kernel down a slow path, so copies of
// the first element fill the rest.
template <size_t Size, class T>
[[gnu::noinline]] const T* padded(void* buffer, const T* from, size_t bytes) {
  using Word = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  using Fill = Vec<Word, register_lanes<Word>>;
  std::conditional_t<sizeof(T) == 2, std::uint16_t, Word> first = 0;
  std::memcpy(&first, from, sizeof first);
  const Fill fill = Word{first} * (sizeof(T) == 2 ? 0x10001U : 1U);
  for (size_t at = 0; at < Size; at += sizeof(Fill)) {
    auto part = fill.part[0];
    if constexpr (native::has_byte_masks) {
      const auto rest = native::reinterpret<Register<float>>(part);
      part = at < bytes ? native::reinterpret<Register<Word>>(
                              native::load_bytes(reinterpret_cast<const char*>(from) + at, bytes - at, rest))
                        : part;
    }
    std::memcpy(static_cast<char*>(buffer) + at, &part, sizeof part);
  }
  return static_cast<const T*>(native::has_byte_masks ? buffer : std::memcpy(buffer, from, bytes));
}

template <class R = OneRegister>
[[gnu::noinline]] void copy_out(void* to, const std::byte* buffer, size_t bytes) {
  if constexpr (native::has_byte_masks) {
    for (size_t at = 0; at < bytes; at += sizeof(R)) {
      native::store_bytes(static_cast<char*>(to) + at, R::load(reinterpret_cast<const float*>(buffer + at)).part[0],
                          bytes - at);
    }
  } else {
    std::memcpy(to, buffer, bytes);
  }
}

// y[i] = f(inputs[i]...), in vectors V. The last vector overlaps the one before it or is padded. It goes first, into a
// buffer, as y may be an input.
template <class V, class F, class Output, class... Input>
void map_blocks(const F& f, Output* y, size_t n, const Input*... inputs) {
  alignas(64) std::byte spare[sizeof...(Input) + 1][sizeof(V)];
  const size_t rest = n % V::lanes;
  size_t k = 0;
  const auto start = [&]<class T>(const T* input) {
    if (rest == 0 || n > V::lanes) {
      return rest == 0 ? input : input + (n - V::lanes);
    }
    return padded<V::lanes * sizeof(T)>(spare[++k], input, n * sizeof(T));
  };
  [&](const Input*... from) {
    Output* to = rest == 0 ? y : reinterpret_cast<Output*>(spare[0]);
    for (size_t count = rest == 0 ? n : V::lanes;; count = n - rest) {
      each_block<V>(f, [to](size_t i, const auto& result) { store_as(to + i, result); }, 0, count, from...);
      if (to == y) {
        return;
      }
      to = y;
      ((from = inputs), ...);
    }
  }(start(inputs)...);
  if (rest != 0 && n > V::lanes) {
    std::memcpy(y + (n - V::lanes), spare[0], V::lanes * sizeof(Output));
  } else if (rest != 0) {
    copy_out(y, spare[0], n * sizeof(Output));
  }
}

// The vector that holds T's values exactly, and is long enough for store_as. f64's chains need four registers even
// where some spill.
template <class T>
using BlockOf = std::conditional_t<std::is_same_v<T, double>,
                                   Doubles<register_lanes<float> == 1 ? 1 : 4 * register_lanes<double>>, Block>;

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
