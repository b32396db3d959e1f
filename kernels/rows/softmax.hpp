// softmax in three passes: find the maximum; store and sum the terms; divide.
//
// Standard, in units of 2^-24: the term 1.7, the sum's terms 1.7 and its roundings 2, and then half an ULP for
// the quotient, whose reciprocal is a pair of floats. That is under 6 ULP at any length.
#pragma once

#include "kernels/rows/shifted_exp.hpp"

namespace ogee::OGEE_BACKEND::rows {

template <class Tile>
Narrow max_of(const Tile& tile) {
  return std::get<0>(
      tile.template pass<Max>([&](const auto& at, auto& max) { max.add(at.only(at.load(tile.x), -infinity)); }));
}

// Stores the terms of `source` in y, and returns their sum.
template <class Tile, class Exp, class Source>
Wide store_terms(const Tile& tile, const Exp& exp, const Source& source) {
  return std::get<0>(tile.template pass<Sum>([&](const auto& at, auto& sum) {
    const auto term = exp(at, at.load(source));
    at.store(tile.y, term);
    tile.prefetch_next(at);
    sum.add(at.only(term));
  }));
}

// y = finish(at, y factor)
template <ogee_accuracy Tier, class Tile, class Finish>
void scale_terms(const Tile& tile, const Wide& factor, const Finish& finish) {
  const PerRow high = narrow(factor);
  const PerRow low = narrow(factor - widen(high.all()));
  tile.pass([&](const auto& at) {
    const auto term = at.load(tile.y);
    at.store(tile.y, finish(at, Tier == OGEE_FAST ? tiny_product(term, at.of(high))
                                                  : fma(term, at.of(high), tiny_product(term, at.of(low)))));
  });
}

constexpr auto unchanged = [](const auto& /*at*/, const auto& v) { return v; };

// 1, but NaN for a row of only -inf, which has no softmax.
inline Wide one_if_defined(const Narrow& max) {
  return widen(select(max == -infinity, std::numeric_limits<float>::quiet_NaN(), Narrow(1)));
}

template <ogee_accuracy Tier>
struct Softmax {
  template <class Tile, class Finish = decltype(unchanged)>
  static void run(const Tile& tile, const Finish& finish = unchanged) {
    const Narrow max = max_of(tile);
    const Wide sum = store_terms(tile, ShiftedExp<Tier>(max), tile.x);
    scale_terms<Tier>(tile, one_if_defined(max) / sum, finish);
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
