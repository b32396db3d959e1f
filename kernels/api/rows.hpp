// The row kernels of every back end, as ogee::dispatch::softmax_f32 and so on.
#pragma once

#include "kernels/api/dispatch.hpp"
#include "kernels/backend/row_kernels.hpp"

OGEE_DISPATCH(RowKernel, softmax_f32)
OGEE_DISPATCH(RowKernel, log_softmax_f32)
OGEE_DISPATCH(RowKernel, logsumexp_f32)
OGEE_DISPATCH(RowKernel, softmax_backward_f32)
OGEE_DISPATCH(RowKernel, log_softmax_backward_f32)
OGEE_DISPATCH(RowKernel, logsumexp_backward_f32)
