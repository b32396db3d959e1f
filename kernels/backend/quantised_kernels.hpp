// The int8 and uint8 kernels. As in kernels.hpp, arguments have been checked; no extent is 0.
#pragma once

#include "kernels/backend/kernels.hpp"
#include "ogee/quantised.h"

namespace ogee {

using LookupKernel = ogee_status (*)(const ogee_table& table, const std::uint8_t* x, std::uint8_t* y, std::size_t n);
using QuantisedSoftmaxKernel = ogee_status (*)(const std::uint8_t* x, std::uint8_t* y, std::size_t rows,
                                               std::size_t cols, const ogee_quantisation& input,
                                               const ogee_quantisation& output);

}  // namespace ogee
