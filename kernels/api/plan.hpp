// A function bound to its kernels, and the one driver that runs any such plan over strided rows.
#pragma once

#include "kernels/api/dispatch.hpp"

namespace ogee {

struct RowKernels;

// An element-wise function's forward kernels.
struct Forward {
  Typed<UnaryKernel> plain;
  Kernels<UnaryKernel> to_odd;  // slow, in f64, and rounded to odd; null where the plain ones are exact
  Kernels<PairKernel> biased;   // in f32; null where an addition and a plain kernel serve
};

// Only the kernels that the form and direction call for are set.
struct Plan {
  ogee_form form = OGEE_FORM_ELEMENTWISE;
  ogee_direction direction = OGEE_FORWARD;
  ogee_type input_type = OGEE_F32;
  ogee_type output_type = input_type;
  ogee_accuracy accuracy = OGEE_STANDARD;
  bool scaled = false;  // for dropout
  std::size_t backend = active_backend();
  Parameters parameters{};

  const Forward* forward = nullptr;
  const Typed<PairKernel>* pair = nullptr;
  const Typed<GatedBackwardKernel>* gated_backward = nullptr;
  const Typed<DropoutKernel>* dropout = nullptr;
  const RowKernels* row = nullptr;

  template <class Kernel>
  Kernel pick(Kernels<Kernel> kernels) const {
    return kernels[backend]->kernel[accuracy == OGEE_FAST ? OGEE_FAST : OGEE_STANDARD];
  }
};

// Checks the accuracy and the operands, and then computes.
ogee_status run(const Plan& plan, const ogee_operands& operands, const ogee_parallel_for* parallel = nullptr);

}  // namespace ogee
