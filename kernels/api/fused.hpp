// The gated and biased kernels of every back end, as ogee::dispatch::swiglu_f32 and so on.
#pragma once

#include "kernels/api/checks.hpp"
#include "kernels/api/dispatch.hpp"
#include "kernels/api/plan.hpp"

#define OGEE_GATED(name, ...)           \
  OGEE_DISPATCH(PairKernel, name##_f32) \
  OGEE_DISPATCH(GatedBackwardKernel, name##_backward_f32)
#include "ogee/gated.def"
#undef OGEE_GATED

#define OGEE_FUNCTION(name, ...)         \
  OGEE_DISPATCH(UnaryKernel, name##_f32) \
  OGEE_DISPATCH(PairKernel, bias_##name##_f32)
#include "ogee/functions.def"
#undef OGEE_FUNCTION

OGEE_DISPATCH(PairKernel, add_f32)
