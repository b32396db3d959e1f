// Running on the session's threads.
#pragma once

#include <atomic>

#include "integrations/onnxruntime/node.hpp"

namespace ogee::onnxruntime {

// ONNX Runtime does not say how many threads it has. It is given many shares, which it deals out as threads come free.
inline constexpr std::size_t most_shares = 256;
inline constexpr std::size_t least_share = 32768;

inline void run(const Ort::KernelContext& context, const ogee_plan& plan, const ogee_operands& operands) {
  const auto on_pool = [](void* self, std::size_t shares, ogee_task task, void* work) {
    // This call cannot fail, so nothing is thrown through ogee_run.
    Ort::KernelContext(static_cast<OrtKernelContext*>(self)).ParallelFor(task, shares, 0, work);
  };
  const ogee_parallel_for parallel{on_pool, context.GetOrtKernelContext(), most_shares};
  check(ogee_run(&plan, &operands, &parallel));
}

// For direct calls. Shares out `items` of `size` elements each, and calls work(first, count) on runs of them that
// cross no multiple of `period`.
template <class Work>
void share_out(const Ort::KernelContext& context, std::size_t items, std::size_t size, std::size_t period,
               const Work& work) {
  const std::size_t shares = std::max<std::size_t>(std::min({items, items * size / least_share, most_shares}), 1);
  std::atomic<ogee_status> failure = OGEE_OK;
  auto task = [&](std::size_t share) {
    const std::size_t end = items * (share + 1) / shares;
    for (std::size_t first = items * share / shares; first < end;) {
      const std::size_t length = std::min(period - first % period, end - first);
      if (const ogee_status status = work(first, length); status != OGEE_OK) {
        failure = status;
      }
      first += length;
    }
  };
  context.ParallelFor([](void* self, std::size_t share) { (*static_cast<decltype(task)*>(self))(share); }, shares, 0,
                      &task);
  check(failure);
}

}  // namespace ogee::onnxruntime
