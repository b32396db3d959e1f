// The softmax family's kernels. As in kernels.hpp, arguments have been checked; no extent is 0.
#pragma once

#include <cstdint>

#include "kernels/backend/kernels.hpp"

namespace ogee {

// Each row of a call is a (cols, inner) array, and strides count elements from one row to the next.
// logsumexp's y and its backward kernel's dy have `inner` values a row.
struct RowCall {
  const void* x;  // for the backward kernels of softmax and log_softmax, the saved output
  std::size_t x_stride;
  const void* dy;  // backward kernels only
  std::size_t dy_stride;
  void* y;  // for backward kernels, dx
  std::size_t y_stride;
  std::size_t rows;
  std::size_t cols;
  std::size_t inner;
  ogee_type input_type;
  ogee_type output_type;
  const void* details = nullptr;  // one of the structs below, for the kernel of that name, whose `inner` is 1
  std::size_t first = 0;          // which of the details' rows comes first
};

// A back end's kernels for one function: name_rows and name_axis for f32, where inner is 1 and more than 1;
// name_in_f32 for any types but f64; and name_in_f64 for any types.
using RowKernel = ogee_status (*)(const RowCall& call);

// Real is the type of the kernel's lanes.
template <class Real>
struct AttentionDetails {
  std::size_t queries;
  Real scale;
  const void* mask;
  ogee_type mask_type;
  std::size_t mask_stride;
  const Real* slopes;
  const Real* sinks;
  std::size_t causal_limit;
};

template <class Real>
struct StepDetails {
  const Real* maxima;
  Real* sums;
};

template <class Real>
struct CrossEntropyDetails {
  const std::int64_t* classes;
  Real* losses;
  Real scale;
};

}  // namespace ogee
