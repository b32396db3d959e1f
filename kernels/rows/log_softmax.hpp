// log_softmax = (x - max) - log(1 + t) and logsumexp = max + log(1 + t), where t is the sum of every term but the
// winner's, divided by the winner's. Summing without the winner keeps a tiny t.
//
// Standard: t has the 5.4 units of 2^-24 that softmax.hpp counts, and the wider logarithm only shrinks them.
// The two parts of log_softmax have the same sign, so they do not cancel.
#pragma once

#include "kernels/math/wide.hpp"
#include "kernels/rows/softmax.hpp"

namespace ogee::OGEE_BACKEND::rows {

// t. The terms can be kept too.
template <class Tile, class Exp, class Real = typename Tile::Real>
Wide<Real> odds_against_winner(const Tile& rows, const Exp& exp, bool keep_terms = false) {
  if constexpr (!Tile::inlined) {
    asm("" : "+r"(keep_terms));  // or g++ makes a copy for each value
  }
  return settled(shared(rows, [&exp, keep_terms](const Tile& tile) {
    const auto one_if = []<size_t Lanes>(const Mask<Real, Lanes>& wins) { return where(wins, Vec<Real, Lanes>(1)); };
    const auto [losers, tally] = tile.template pass<Sum, Tally>([&](const auto& at, auto& sum, auto& count) {
      const auto x = at.load(tile.x);
      const auto term = exp(at, x);
      const auto wins = x == at.of(exp.max());
      if (keep_terms) {
        keep(tile, at, term);
      }
      tile.prefetch_next(at);
      sum.add(at.only(unless(wins, term)));
      count.add(at.only(one_if(wins)));
    });
    Wide<Real> winners = widen(tally);
    if (!is_f64<Real> && any(tally >= tally_limit)) [[unlikely]] {
      std::tie(winners) = tile.template pass<Sum>(
          [&](const auto& at, auto& count) { count.add(at.only(one_if(at.load(tile.x) == at.of(exp.max())))); });
    }
    return losers / exp.largest_term() + (winners - 1);
  }));
}

template <class W>
[[gnu::noinline, gnu::flatten]] W shared_log1p(const W& odds) {
  return wide::log1p(settled(odds));
}

template <class Tile>
auto log_of_sum(const Wide<typename Tile::Real>& odds) {
  return Tile::inlined ? wide::log1p(odds) : settled(shared_log1p(odds));
}

template <ogee_accuracy Tier>
struct LogSoftmax {
  static constexpr bool inlined = true;
  static constexpr bool transposable = true;

  template <class Tile>
  static void run(const Tile& tile) {
    const auto max = max_of(tile);
    const auto exp = shifted_exp<Tier>(max);
    const PerRow log_sum = narrow(log_of_sum<Tile>(odds_against_winner(tile, exp)) * one_if_defined(max));
    tile.pass([&](const auto& at) { at.store(tile.y, exp.below_max(at, at.load(tile.x)) - at.of(log_sum)); });
  }
};

struct LogSumExp {
  template <class Tile>
  static void run(const Tile& tile) {
    const auto max = max_of(tile);
    tile.store_each(tile.y,
                    narrow(widen(max) + log_of_sum<Tile>(odds_against_winner(tile, shifted_exp<OGEE_STANDARD>(max)))));
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
