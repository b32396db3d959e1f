// The element-wise loop with two outputs, either of which may replace an input.
#pragma once

#include "kernels/loops/map.hpp"

namespace ogee::OGEE_BACKEND {

template <class V>
struct Pair {
  V first;
  V second;
};

// f gives a Pair.
template <class F, class... Input>
void map_pair(const F& f, float* first, float* second, size_t n, const Input*... inputs) {
  size_t i = 0;
  for (; n - i >= Block::lanes; i += Block::lanes) {
    const Pair<Block> results = f(Block::load(inputs + i)...);
    results.first.store(first + i);
    results.second.store(second + i);
  }
  for (; i < n; i += OneRegister::lanes) {
    const Pair<OneRegister> results = f(load_up_to(inputs + i, n - i)...);
    store_up_to(first + i, results.first, n - i);
    store_up_to(second + i, results.second, n - i);
  }
}

}  // namespace ogee::OGEE_BACKEND
