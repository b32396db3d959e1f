// log_softmax = (x - max) - log(1 + t) and logsumexp = max + log(1 + t), where t is the sum of every term but the
// winner's, divided by the winner's. Summing without the winner keeps a tiny t.
//
// Standard: t has the 5.4 units of 2^-24 that softmax.hpp counts, and the logarithm, in f64, only shrinks them.
// The two parts of log_softmax have the same sign, so they do not cancel.
#pragma once

#include "kernels/math/wide.hpp"
#include "kernels/rows/softmax.hpp"

namespace ogee::OGEE_BACKEND::rows {

// t. Each term is also handed to keep(at, term).
template <class Tile, class Exp, class Keep = decltype(unchanged)>
Wide odds_against_winner(const Tile& tile, const Exp& exp, const Keep& keep = unchanged) {
  const auto one_if = []<size_t Lanes>(const Mask<float, Lanes>& wins) { return where(wins, Floats<Lanes>(1)); };
  const auto [losers, tally] = tile.template pass<Sum, Tally>([&](const auto& at, auto& sum, auto& count) {
    const auto x = at.load(tile.x);
    const auto term = exp(at, x);
    const auto wins = x == at.of(exp.max());
    keep(at, term);
    tile.prefetch_next(at);
    sum.add(at.only(unless(wins, term)));
    count.add(at.only(one_if(wins)));
  });
  Wide winners = widen(tally);
  if (any(tally >= Tally<lanes>::limit)) [[unlikely]] {
    std::tie(winners) = tile.template pass<Sum>(
        [&](const auto& at, auto& count) { count.add(at.only(one_if(at.load(tile.x) == at.of(exp.max())))); });
  }
  return losers / exp.largest_term() + (winners - 1);
}

template <ogee_accuracy Tier>
struct LogSoftmax {
  template <class Tile>
  static void run(const Tile& tile) {
    const Narrow max = max_of(tile);
    const ShiftedExp<Tier> exp(max);
    const PerRow log_sum = narrow(wide::log1p(odds_against_winner(tile, exp)) * one_if_defined(max));
    tile.pass([&](const auto& at) { at.store(tile.y, exp.below_max(at, at.load(tile.x)) - at.of(log_sum)); });
  }
};

struct LogSumExp {
  template <class Tile>
  static void run(const Tile& tile) {
    const Narrow max = max_of(tile);
    tile.store_each(tile.y,
                    narrow(widen(max) + wide::log1p(odds_against_winner(tile, ShiftedExp<OGEE_STANDARD>(max)))));
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
