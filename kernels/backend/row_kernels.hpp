// The softmax family's kernels. As in kernels.hpp, arguments have been checked; no extent is 0.
#pragma once

#include <cstdint>

#include "kernels/backend/kernels.hpp"

namespace ogee {

// Strides count elements from one row to the next. A row's bits depend on its values alone.
// logsumexp's y and its backward kernel's dy have one value a row, which their strides separate.
struct RowCall {
  const float* x;  // for the backward kernels of softmax and log_softmax, the saved output
  std::size_t x_stride;
  const float* dy;  // backward kernels only
  std::size_t dy_stride;
  float* y;  // for backward kernels, dx
  std::size_t y_stride;
  std::size_t rows;
  std::size_t cols;
};

// Each back end has a Tiers<RowKernel> name_f32 and name_backward_f32, and a Tiers<AxisKernel> name_axis_f32 and
// name_axis_backward_f32, for the names softmax, log_softmax and logsumexp. kernels/api/rows.hpp lists them.
using RowKernel = ogee_status (*)(const RowCall& call);
// Each row of the call is a (cols, inner) array.
using AxisKernel = ogee_status (*)(const RowCall& call, std::size_t inner);

using AttentionKernel = ogee_status (*)(const RowCall& call, std::size_t queries, const ogee_attention& attention);
using StepKernel = ogee_status (*)(const RowCall& call, const float* maxima, float* sums);
using CrossEntropyKernel = ogee_status (*)(const RowCall& call, const std::int64_t* classes, float* losses,
                                           float scale);

}  // namespace ogee
