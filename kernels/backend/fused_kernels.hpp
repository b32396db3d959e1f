// The gated, biased and dropout kernels. As in kernels.hpp, arguments have been checked.
#pragma once

#include <cstdint>

#include "kernels/backend/kernels.hpp"

namespace ogee {

// y from gate and up, or from x and bias.
using PairKernel = ogee_status (*)(const float* a, const float* b, float* y, std::size_t n, Parameters parameters);
using GatedBackwardKernel = ogee_status (*)(const float* gate, const float* up, const float* dy, float* d_gate,
                                            float* d_up, std::size_t n, Parameters parameters);

struct Dropout {
  std::uint64_t threshold;  // 32-bit draws below it drop their element
  float scale;              // for the rest
  std::uint64_t seed;
};

using DropoutKernel = ogee_status (*)(const float* x, float* y, std::size_t n, const Dropout& dropout,
                                      std::uint64_t offset);
using MaskKernel = ogee_status (*)(std::uint8_t* keep, std::size_t n, const Dropout& dropout, std::uint64_t offset);

}  // namespace ogee
