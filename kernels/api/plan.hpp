// A function bound to its kernels, and the one driver that runs any such plan over strided rows.
#pragma once

#include "kernels/backend/fused_kernels.hpp"
#include "kernels/backend/row_kernels.hpp"

namespace ogee {

// Only the kernels that the form and direction call for are set.
struct Plan {
  ogee_form form = OGEE_FORM_ELEMENTWISE;
  ogee_direction direction = OGEE_FORWARD;
  Parameters parameters{};

  UnaryKernel unary = nullptr;
  PairKernel pair = nullptr;    // of x and up, or of x and dy
  PairKernel biased = nullptr;  // null where the function has no kernel of its own for a bias
  PairKernel add = nullptr;     // which serves it instead
  GatedBackwardKernel gated_backward = nullptr;
  RowKernel row = nullptr;
  PreluKernel prelu = nullptr;
  DropoutKernel dropout = nullptr;
  bool scaled = false;  // for dropout
};

// Checks the operands, and then computes.
ogee_status run(const Plan& plan, const ogee_operands& operands, const ogee_parallel_for* parallel = nullptr);

}  // namespace ogee
