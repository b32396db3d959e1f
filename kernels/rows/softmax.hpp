// softmax in three passes: find the maximum; sum the terms; divide.
//
// Standard, in units of 2^-24: the term 1.7, the sum's terms 1.7 and its roundings 2, and then half an ULP for
// the quotient, whose reciprocal is a pair of floats. That is under 6 ULP at any length. In f64 the sum has no
// roundings to speak of, which leaves 3.9 ULP.
#pragma once

#include "kernels/rows/shifted_exp.hpp"

namespace ogee::OGEE_BACKEND::rows {

template <class Exp, class Source = FromX>
auto terms_of(const Exp& exp, const Source source = {}) {
  return [&exp, source](const auto& tile, const auto& at) { return exp(at, source(tile, at)); };
}

template <class Tile, class Source = FromX>
auto max_of(const Tile& rows, const Source source = {}) {
  return shared(rows, [source](const Tile& tile) {
    return std::get<0>(
        tile.template pass<Max>([&](const auto& at, auto& max) { max.add(at.only(source(tile, at), -infinity)); }));
  });
}

template <class Tile, class Source>
auto sum_of(const Tile& rows, const Source source) {
  return settled(shared(rows, [source](const Tile& tile) {
    return std::get<0>(tile.template pass<Sum>([&](const auto& at, auto& sum) {
      const auto term = source(tile, at);
      tile.prefetch_next(at);
      sum.add(at.only(term));
    }));
  }));
}

// y = term factor, and then times a weight, if there is one.
template <ogee_accuracy Tier, class Tile, class Source, class Real = typename Tile::Real>
void scale_terms(const Tile& rows, const Source terms, const Wide<Real>& factor, const PerRow<Real>* weight = nullptr) {
  shared(rows, [terms, &factor, weight](const Tile& tile) {
    const PerRow high = narrow(settled(factor));
    const PerRow low = narrow(settled(factor) - widen(high.all()));
    tile.pass([&](const auto& at) {
      const auto term = terms(tile, at);
      const auto p =
          Tier == OGEE_FAST ? tiny_product(term, at.of(high)) : fma(term, at.of(high), tiny_product(term, at.of(low)));
      at.store(tile.y, weight == nullptr ? p : p * at.of(*weight));
    });
  });
}

// 1, but NaN for a row of only -inf, which has no softmax.
template <class V>
auto one_if_defined(const V& max) {
  return widen(select(max == -infinity, std::numeric_limits<float>::quiet_NaN(), V(1)));
}

template <ogee_accuracy Tier>
struct Softmax {
  static constexpr bool inlined = true;
  static constexpr bool transposable = true;

  template <class Tile>
  static void run(const Tile& tile, const PerRow<typename Tile::Real>* weight = nullptr) {
    const auto max = max_of(tile);
    const auto exp = shifted_exp<Tier>(max);
    const auto sum = sum_of(tile, keeping(terms_of(exp)));
    scale_terms<Tier>(tile, kept(terms_of(exp)), one_if_defined(max) / sum, weight);
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
