// Every row of functions.def has a struct of its name here, with its parameters as members.
//
// In f32 lanes it may have standard(x) and fast(x) for the value, and backward(x, dy) and backward_fast(x, dy)
// for dy f'(x). kernels/backend/bind.hpp fills the gaps: a fast tier from the standard one, and a standard
// tier from value(w) or slope(w), which work in f64 lanes and so err by little more than their last rounding.
#pragma once

#include "kernels/functions/algebraic.hpp"
#include "kernels/functions/elu.hpp"
#include "kernels/functions/erf.hpp"
#include "kernels/functions/exp.hpp"
#include "kernels/functions/gelu.hpp"
#include "kernels/functions/growth.hpp"
#include "kernels/functions/hard.hpp"
#include "kernels/functions/inverse.hpp"
#include "kernels/functions/logistic.hpp"
#include "kernels/functions/mish.hpp"
#include "kernels/functions/normal.hpp"
#include "kernels/functions/relu.hpp"
#include "kernels/functions/sigmoid.hpp"
#include "kernels/functions/smooth_sign.hpp"
#include "kernels/functions/softplus.hpp"
#include "kernels/functions/tanh.hpp"
#include "kernels/functions/variants.hpp"
