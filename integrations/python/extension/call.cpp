// Maps operands of any rank to the two layouts that the library takes: strided rows, and dense blocks.
#include "call.hpp"

#include <array>
#include <atomic>
#include <string_view>

#include "ogee/ogee.h"

namespace ogee::python {
namespace {

// Rows made of the axes before `split`, and columns of the rest.
std::optional<ogee_operands> as_rows(const Call& call, std::size_t split) {
  const Axes outer = Axes(call.order).first(split);
  const Axes inner = Axes(call.order).subspan(split);
  std::array<ogee_output, slot_count> slots{};
  for (std::size_t i = 0; i < call.kernel.operands.size(); ++i) {
    const View& view = call.views[i];
    const Index length = view.count(inner);
    const std::optional<Index> stride = view.step(outer, length);
    if (!view.is_dense(inner) || !stride || *stride < length) {
      return std::nullopt;
    }
    slots[call.kernel.operands[i].slot] = {view.data, static_cast<std::size_t>(*stride)};
  }
  const auto input = [&](Slot slot) { return ogee_input{slots[slot].data, slots[slot].stride}; };
  return ogee_operands{.rows = static_cast<std::size_t>(call.views[0].count(outer)),
                       .cols = static_cast<std::size_t>(call.views[0].count(inner)),
                       .x = input(x_slot),
                       .up = input(up_slot),
                       .dy = input(dy_slot),
                       .bias = nullptr,
                       .slopes = nullptr,
                       .y = slots[y_slot],
                       .d_up = slots[d_up_slot],
                       .seed = call.seed,
                       .offset = call.offset};
}

// Lets one argument list serve the direct calls of every type.
struct Address {
  void* data = nullptr;

  template <class T>
  operator T*() const {  // NOLINT(google-explicit-constructor)
    return static_cast<T*>(data);
  }
};

// Makes the direct call of that name for the type in `call`.
#define OGEE_IN_TYPE(name, ...) \
  in_type(call, ogee_##name##_f32, ogee_##name##_f64, ogee_##name##_f16, ogee_##name##_bf16, __VA_ARGS__)

ogee_status in_type(const Call& call, auto f32, auto f64, auto f16, auto bf16, auto... arguments) {
  if (call.type == OGEE_F32) {
    return f32(arguments..., call.accuracy);
  }
  if (call.type == OGEE_F64) {
    return f64(arguments..., call.accuracy);
  }
  return (call.type == OGEE_F16 ? f16 : bf16)(arguments..., call.accuracy);
}

// Dense (outer, length, inner) arrays, which only the direct calls take. Threads share the outer axis.
class Blocks {
 public:
  Blocks(const Call& call, Index outer, Index length, Index inner)
      : call_(call), outer_(outer), length_(length), inner_(inner) {}

  ogee_status run(const ogee_parallel_for* parallel) {
    constexpr Index least_task = Index{1} << 15U;
    const bool sums_over_outer = call_.kernel.operands.back().extent == Extent::channels;
    if (parallel != nullptr && !sums_over_outer) {
      tasks_ = std::min({static_cast<Index>(parallel->threads), outer_, outer_ * length_ * inner_ / least_task});
    }
    if (parallel == nullptr || tasks_ < 2) {
      return run_part(0, outer_);
    }
    parallel->run(parallel->context, tasks_, run_task, this);
    return status_;
  }

 private:
  static void run_task(void* work, std::size_t task) {
    auto& blocks = *static_cast<Blocks*>(work);
    const auto start = [&](std::size_t index) { return blocks.outer_ * static_cast<Index>(index) / blocks.tasks_; };
    if (const ogee_status status = blocks.run_part(start(task), start(task + 1) - start(task)); status != OGEE_OK) {
      blocks.status_ = status;
    }
  }

  [[nodiscard]] std::array<Address, slot_count> addresses(Index first) const {
    std::array<Address, slot_count> slots;
    for (std::size_t i = 0; i < call_.kernel.operands.size(); ++i) {
      const Operand& operand = call_.kernel.operands[i];
      const Index block = inner_ * (operand.extent == Extent::reduced ? 1 : length_);
      const Index skipped = operand.extent == Extent::channels ? 0 : first * block;
      slots[operand.slot] = {static_cast<char*>(call_.views[i].data) + (skipped << size_shift(call_.type))};
    }
    return slots;
  }

  [[nodiscard]] ogee_status run_part(Index first, Index outer) const {
    const Call& call = call_;
    const auto [x, up, dy, slopes, y, d_up, d_slopes] = addresses(first);
    const bool forward = call.kernel.direction == OGEE_FORWARD;
    if (call.kernel.is(OGEE_FORM_PRELU)) {
      return forward ? OGEE_IN_TYPE(prelu, x, slopes, y, outer, length_, inner_)
                     : OGEE_IN_TYPE(prelu_backward, x, slopes, dy, y, d_slopes, outer, length_, inner_);
    }
#define OGEE_ALONG_AXIS(row_function)                                                              \
  if (std::string_view(call.kernel.function->name) == #row_function) {                             \
    return forward ? OGEE_IN_TYPE(row_function##_axis, x, y, outer, length_, inner_)               \
                   : OGEE_IN_TYPE(row_function##_axis_backward, x, dy, y, outer, length_, inner_); \
  }
    OGEE_ALONG_AXIS(softmax)
    OGEE_ALONG_AXIS(log_softmax)
    OGEE_ALONG_AXIS(logsumexp)
    return OGEE_UNSUPPORTED;
  }

  const Call& call_;
  Index outer_;
  Index length_;
  Index inner_;
  Index tasks_ = 1;
  std::atomic<ogee_status> status_ = OGEE_OK;
};

std::optional<ogee_status> run_blocks(const Call& call, Blocks blocks, const ogee_parallel_for* parallel) {
  for (std::size_t i = 0; i < call.kernel.operands.size(); ++i) {
    if (!call.is_dense(i)) {
      return std::nullopt;
    }
  }
  return blocks.run(parallel);
}

std::optional<ogee_status> run_rows(const Call& call, std::size_t split, const ogee_parallel_for* parallel) {
  const std::optional<ogee_operands> operands = as_rows(call, split);
  return operands ? std::optional(ogee_run(&call.plan, &*operands, parallel)) : std::nullopt;
}

}  // namespace

std::optional<ogee_status> Call::run(const ogee_parallel_for* parallel) const {
  const View& first = views[0];
  if (axis) {
    const std::size_t split = std::ranges::find(order, *axis) - order.begin();
    const Index outer = first.count(Axes(order).first(split));
    const Index inner = first.count(Axes(order).subspan(split + 1));
    const bool rows = inner == 1 && !kernel.is(OGEE_FORM_PRELU);
    return rows ? run_rows(*this, split, parallel)
                : run_blocks(*this, {*this, outer, first.shape[*axis], inner}, parallel);
  }
  if (kernel.is(OGEE_FORM_PRELU)) {
    return run_blocks(*this, {*this, 1, 1, first.shape.product()}, parallel);
  }
  // The longest rows that every operand allows.
  for (std::size_t split = 0; split <= order.size(); ++split) {
    if (const std::optional<ogee_status> status = run_rows(*this, split, parallel)) {
      return status;
    }
  }
  return std::nullopt;
}

}  // namespace ogee::python
