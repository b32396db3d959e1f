// What a back end hands to the entry points. Arguments have been checked by the time they get here.
// Kernels return a status, always OGEE_OK, so that an entry point can end in a jump to one.
#pragma once

#include <cstddef>

#include "ogee/ogee.h"

namespace ogee {

// A function's parameters in the order of its row, and then zeros.
struct Parameters {
  float values[4];
};

using UnaryKernel = ogee_status (*)(const float* x, float* y, std::size_t n, Parameters parameters);
using BackwardKernel = ogee_status (*)(const float* x, const float* dy, float* dx, std::size_t n,
                                       Parameters parameters);
using PreluBackwardKernel = ogee_status (*)(const float* x, const float* slopes, const float* dy, float* dx,
                                            float* dslopes, std::size_t outer, std::size_t channels, std::size_t inner);
using PreluKernel = ogee_status (*)(const float* x, const float* slopes, float* y, std::size_t outer,
                                    std::size_t channels, std::size_t inner);

// Indexed by ogee_accuracy.
template <class Kernel>
struct Tiers {
  Kernel kernel[2];
};

}  // namespace ogee
