// The element-wise and gated kernels of every back end, as ogee::dispatch::gelu and so on.
#pragma once

#include "kernels/api/plan.hpp"

#define OGEE_FUNCTION(name, ...)                                         \
  OGEE_DISPATCH_TYPES(UnaryKernel, name)                                 \
  OGEE_DISPATCH_TYPES(PairKernel, name##_backward)                       \
  OGEE_DISPATCH(PairKernel, bias_##name##_f32)                           \
  OGEE_DISPATCH(UnaryKernel, name##_to_odd)                              \
  namespace ogee::dispatch {                                             \
  constexpr Forward name##_forward{name, name##_to_odd, nullptr};        \
  constexpr Forward bias_##name{name, name##_to_odd, bias_##name##_f32}; \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION

OGEE_DISPATCH_TYPES(PairKernel, sigmoid_backward_from_output)
OGEE_DISPATCH_TYPES(PairKernel, tanh_backward_from_output)

#define OGEE_GATED(name, ...)           \
  OGEE_DISPATCH_TYPES(PairKernel, name) \
  OGEE_DISPATCH_TYPES(GatedBackwardKernel, name##_backward)
#include "ogee/gated.def"
#undef OGEE_GATED
