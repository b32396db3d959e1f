// The row kernels of every back end, as ogee::dispatch::softmax and so on, and the choice among them.
#pragma once

#include "kernels/api/dispatch.hpp"
#include "kernels/backend/row_kernels.hpp"

namespace ogee {

// Which array, if any, has one value a row.
enum class Reduced { none, y, dy };

struct RowKernels {
  Kernels<RowKernel> rows;
  Kernels<RowKernel> in_f32;
  Kernels<RowKernel> in_f64;
  Kernels<RowKernel> axis = nullptr;
  Reduced reduced = Reduced::none;
  bool fast_serves_bf16 = false;  // as 2e-5 is under 0.01 ULP there
};

ogee_status compute_rows_of_any_type(const RowKernels& kernels, const RowCall& call, std::size_t backend,
                                     ogee_accuracy accuracy);

// Inlined, as an f32 call has little else to do.
[[gnu::always_inline]] inline ogee_status compute_rows(const RowKernels& kernels, const RowCall& call,
                                                       std::size_t backend, ogee_accuracy accuracy) {
  if (call.input_type == OGEE_F32 && call.output_type == OGEE_F32) {
    return (call.inner == 1 ? kernels.rows : kernels.axis)[backend]->kernel[accuracy](call);
  }
  return compute_rows_of_any_type(kernels, call, backend, accuracy);
}

}  // namespace ogee

// The tail holds the optional members of RowKernels.
#define OGEE_DISPATCH_ROWS(name, ...)                                                                            \
  OGEE_DISPATCH(RowKernel, name##_rows)                                                                          \
  OGEE_DISPATCH(RowKernel, name##_in_f32)                                                                        \
  OGEE_DISPATCH(RowKernel, name##_in_f64)                                                                        \
  namespace ogee::dispatch {                                                                                     \
  constexpr RowKernels name{.rows = name##_rows, .in_f32 = name##_in_f32, .in_f64 = name##_in_f64, __VA_ARGS__}; \
  }
#define OGEE_DISPATCH_AXIS(name, ...)   \
  OGEE_DISPATCH(RowKernel, name##_axis) \
  OGEE_DISPATCH_ROWS(name, .axis = name##_axis, __VA_ARGS__)

OGEE_DISPATCH_AXIS(softmax, .fast_serves_bf16 = true)
OGEE_DISPATCH_AXIS(log_softmax, )
OGEE_DISPATCH_AXIS(logsumexp, .reduced = Reduced::y)
OGEE_DISPATCH_AXIS(softmax_backward, )
OGEE_DISPATCH_AXIS(log_softmax_backward, )
OGEE_DISPATCH_AXIS(logsumexp_backward, .reduced = Reduced::dy)
OGEE_DISPATCH_ROWS(attention_softmax, .fast_serves_bf16 = true)
OGEE_DISPATCH_ROWS(softmax_step, )
OGEE_DISPATCH_ROWS(cross_entropy, )
