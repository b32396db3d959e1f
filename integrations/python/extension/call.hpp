// One call of a kernel on strided operands. Nothing here touches Python, so it runs without the GIL.
#pragma once

#include <cstdint>

#include "kernel.hpp"
#include "view.hpp"

namespace ogee::python {

struct Call {
  explicit Call(const Kernel& called) : kernel(called) {}

  // Gives nothing, having written nothing, if the library cannot walk the operands as they lie. It can
  // always walk those that are dense in `order`.
  [[nodiscard]] std::optional<ogee_status> run(const ogee_parallel_for* parallel) const;

  [[nodiscard]] bool is_dense(std::size_t operand) const {
    const bool channels = kernel.operands[operand].extent == Extent::channels;
    return views[operand].is_dense(channels ? c_order(1) : order);
  }

  const Kernel& kernel;
  ogee_type type = OGEE_F32;
  ogee_accuracy accuracy = OGEE_STANDARD;
  ogee_plan plan;
  std::optional<Index> axis;  // none for a PReLU with one slope
  bool keepdims = false;
  std::uint64_t seed = 0;
  std::uint64_t offset = 0;
  Dims order;                 // in which the axes are walked
  View views[most_operands];  // a reduced one keeps the axis, at length 1
};

// Elements become bytes by this shift.
constexpr int size_shift(ogee_type type) {
  if (type == OGEE_F64) {
    return 3;
  }
  return type == OGEE_F32 ? 2 : 1;
}

}  // namespace ogee::python
