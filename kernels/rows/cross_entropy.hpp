// Softmax cross-entropy. The loss has the error of log_softmax, and the gradient one rounding more than softmax.
#pragma once

#include "kernels/rows/log_softmax.hpp"
#include "kernels/rows/row_tile.hpp"

namespace ogee::OGEE_BACKEND::rows {

inline ogee_status cross_entropy(const RowCall& call, const std::int64_t* classes, float* losses, float scale) {
  return for_each_tile(call, [&](const RowTile<>& tile, size_t first) {
    PerRow target = Narrow(0);
    for (size_t row = 0; row < tile.count; ++row) {
      target.lane[row] = tile.x[row][classes[first + row]];
    }
    const Narrow max = max_of(tile);
    const ShiftedExp<OGEE_STANDARD> exp(max);
    const Wide odds = odds_against_winner(tile, exp, [&](const auto& at, const auto& term) { at.store(tile.y, term); });
    const Wide winner = one_if_defined(max) / (odds + 1);
    const Wide reciprocal = winner / exp.largest_term();
    scale_terms<OGEE_STANDARD>(tile, reciprocal, [&](const auto& /*at*/, const auto& p) { return p * scale; });

    const Wide gap = widen(exp.below_max(EachRow(), target.all()));
    tile.store_each({losses + first, 1}, narrow(wide::log1p(odds) * one_if_defined(max) - gap));
    // p - 1 would cancel where the class is the winner.
    const Wide p = widen(exp(EachRow(), target.all())) * reciprocal;
    const PerRow at_class = narrow(select(gap == 0, -odds * winner, p - 1) * static_cast<double>(scale));
    for (size_t row = 0; row < tile.count; ++row) {
      tile.y[row][classes[first + row]] = at_class.lane[row];
    }
  });
}

}  // namespace ogee::OGEE_BACKEND::rows
