// From a formula and a kind of tile to a kernel.
#pragma once

#include "kernels/rows/any_tile.hpp"
#include "kernels/rows/short_rows.hpp"

namespace ogee::OGEE_BACKEND::rows {

// A formula says if its f32 kernels are worth passes of their own, which save about 10 ns a tile.
template <class Formula>
constexpr bool is_inlined = requires { Formula::inlined; };

// The work for each tile.
template <class Formula, class Real>
auto work_of(const RowCall& call) {
  if constexpr (requires { typename Formula::template Details<Real>; }) {
    return [details = static_cast<const typename Formula::template Details<Real>*>(call.details), first = call.first](
               const auto& tile, size_t row) { Formula::run(tile, *details, first + row); };
  } else {
    return [](const auto& tile, size_t /*row*/) { Formula::run(tile); };
  }
}

template <class Formula>
[[gnu::flatten, gnu::noinline]] ogee_status along_short_rows(const RowCall& call) {
  return for_each_row_tile<true>(call,
                                 [](const RowTile<true>& tile, size_t /*row*/) { run_transposed<Formula>(tile); });
}

// A formula says if short rows are worth a second kernel.
template <class Formula>
[[gnu::flatten]] ogee_status along_rows(const RowCall& call) {
  if constexpr (lanes > 1 && requires { Formula::transposable; }) {
    if (call.cols <= longest_short_row) {
      return along_short_rows<Formula>(call);
    }
  }
  return for_each_row_tile<is_inlined<Formula>>(call, work_of<Formula, float>(call));
}

template <class Formula>
[[gnu::flatten]] ogee_status along_axis(const RowCall& call) {
  return for_each_axis_tile<is_inlined<Formula>>(call, work_of<Formula, float>(call));
}

template <class Formula, class Real>
[[gnu::flatten]] void work_on(const RowCall& call, const AnyTile<Real>& tile, size_t row) {
  work_of<Formula, Real>(call)(tile, row);
}

template <class Formula, class Real>
ogee_status in_lanes_of(const RowCall& call) {
  return for_each_any_tile<Real>(call, work_on<Formula, Real>);
}

}  // namespace ogee::OGEE_BACKEND::rows
