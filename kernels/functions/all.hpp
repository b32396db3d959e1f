// Every row of functions.def has a struct of its name here, with its parameters as members. It has
// `standard(x)`, and `fast(x)` if the fast tier has a kernel of its own.
#pragma once

#include "kernels/functions/elu.hpp"
#include "kernels/functions/erf.hpp"
#include "kernels/functions/exp.hpp"
#include "kernels/functions/gelu.hpp"
#include "kernels/functions/relu.hpp"
#include "kernels/functions/sigmoid.hpp"
#include "kernels/functions/softplus.hpp"
#include "kernels/functions/tanh.hpp"
