// The backward kernels. Sums are taken in wider numbers, where the products are exact, because the results cancel.
#pragma once

#include "kernels/rows/softmax.hpp"

namespace ogee::OGEE_BACKEND::rows {

// y (dy - sum(y dy)), with y in the tile's x. The sum is a pair of lanes, so three roundings remain.
struct SoftmaxBackward {
  template <class Tile>
  static void run(const Tile& tile) {
    const auto [dot] = tile.template pass<Sum>(
        [&](const auto& at, auto& sum) { sum.add(widen(at.load(tile.x)) * widen(at.load(tile.dy))); });
    const PerRow high = narrow(dot);
    const PerRow low = narrow(dot - widen(high.all()));
    tile.pass(
        [&](const auto& at) { at.store(tile.y, at.load(tile.x) * (at.load(tile.dy) - at.of(high) - at.of(low))); });
  }
};

// dy - e^y sum(dy), with the errors of exp and one rounding in the second part.
struct LogSoftmaxBackward {
  template <class Tile>
  static void run(const Tile& tile) {
    const PerRow total = narrow(
        std::get<0>(tile.template pass<Sum>([&](const auto& at, auto& sum) { sum.add(widen(at.load(tile.dy))); })));
    tile.pass([&](const auto& at) { at.store(tile.y, fma(-exp(at.load(tile.x)), at.of(total), at.load(tile.dy))); });
  }

  template <class V>
  static V exp(const V& x) {
    if constexpr (is_f64<typename V::Element>) {
      return functions::exp::in_f64(x);
    } else {
      return functions::exp::standard(x);
    }
  }
};

// dy softmax(x)
struct LogSumExpBackward {
  template <class Tile>
  static void run(const Tile& tile) {
    const PerRow dy = tile.load_each(tile.dy);
    Softmax<OGEE_STANDARD>::run(tile, &dy);
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
