// Softmax cross-entropy. The loss has the error of log_softmax, and the gradient one rounding more than softmax.
#pragma once

#include "kernels/rows/log_softmax.hpp"

namespace ogee::OGEE_BACKEND::rows {

struct CrossEntropy {
  template <class Real>
  using Details = CrossEntropyDetails<Real>;

  template <class Tile, class Real>
  static void run(const Tile& tile, const Details<Real>& details, size_t first) {
    const PerRow target = tile.load_x_at(details.classes + first);
    const auto max = max_of(tile);
    const auto exp = shifted_exp<OGEE_STANDARD>(max);
    const auto odds = odds_against_winner(tile, exp, true);
    const auto winner = one_if_defined(max) / (odds + 1);
    const auto reciprocal = winner / exp.largest_term();
    const PerRow scale = Narrow<Real>(details.scale);
    scale_terms<OGEE_STANDARD>(tile, kept(terms_of(exp)), reciprocal, &scale);

    const auto gap = widen(exp.below_max(EachRow(), target.all()));
    tile.store_each(Strided<Real>{details.losses + first, 1},
                    narrow(log_of_sum<Tile>(odds) * one_if_defined(max) - gap));
    // p - 1 would cancel where the class is the winner.
    const auto p = widen(exp(EachRow(), target.all())) * reciprocal;
    tile.store_y_at(details.classes + first,
                    narrow(select(gap == 0, -odds * winner, p - 1) * static_cast<double>(details.scale)));
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
