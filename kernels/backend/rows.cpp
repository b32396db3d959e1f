// Softmax, log-softmax and logsumexp along rows and along an axis, with their backward kernels.
#include "kernels/rows/backward.hpp"
#include "kernels/rows/log_softmax.hpp"
#include "kernels/rows/short_rows.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

using namespace rows;

// The formulas for which short rows are worth a second kernel.
template <class Formula>
constexpr bool transposable = false;
template <ogee_accuracy Tier>
constexpr bool transposable<Softmax<Tier>> = true;
template <ogee_accuracy Tier>
constexpr bool transposable<LogSoftmax<Tier>> = true;

template <class Formula>
[[gnu::flatten, gnu::noinline]] ogee_status along_short_rows(const RowCall& call) {
  return for_each_tile(call, [](const RowTile<>& tile, size_t /*first*/) { run_transposed<Formula>(tile); });
}

template <class Formula>
[[gnu::flatten]] ogee_status along_rows(const RowCall& call) {
  if constexpr (transposable<Formula> && lanes > 1) {
    if (call.cols <= longest_short_row) {
      return along_short_rows<Formula>(call);
    }
  }
  return for_each_tile(call, [](const RowTile<>& tile, size_t /*first*/) { Formula::run(tile); });
}

template <class Formula>
[[gnu::flatten]] ogee_status along_axis(const RowCall& call, size_t inner) {
  return for_each_tile(call, inner, [](const AxisTile& tile) { Formula::run(tile); });
}

}  // namespace

#define OGEE_ROW_KERNELS(name, direction, Standard, Fast)                                                  \
  extern constinit const Tiers<RowKernel> name##direction##_f32{{along_rows<Standard>, along_rows<Fast>}}; \
  extern constinit const Tiers<AxisKernel> name##_axis##direction##_f32{{along_axis<Standard>, along_axis<Fast>}};

OGEE_ROW_KERNELS(softmax, , Softmax<OGEE_STANDARD>, Softmax<OGEE_FAST>)
OGEE_ROW_KERNELS(log_softmax, , LogSoftmax<OGEE_STANDARD>, LogSoftmax<OGEE_FAST>)
OGEE_ROW_KERNELS(logsumexp, , LogSumExp, LogSumExp)
OGEE_ROW_KERNELS(softmax, _backward, SoftmaxBackward, SoftmaxBackward)
OGEE_ROW_KERNELS(log_softmax, _backward, LogSoftmaxBackward, LogSoftmaxBackward)
OGEE_ROW_KERNELS(logsumexp, _backward, LogSumExpBackward, LogSumExpBackward)

}  // namespace ogee::OGEE_BACKEND
