// What a back end hands to the entry points. Arguments have been checked by the time they get here.
// Kernels return a status, always OGEE_OK, so that an entry point can end in a jump to one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ogee/ogee.h"

namespace ogee {

constexpr std::size_t size_of(ogee_type type) { return type >= OGEE_F16 ? 2 : std::size_t{4} << type; }
static_assert(size_of(OGEE_F32) == 4 && size_of(OGEE_F64) == 8 && size_of(OGEE_F16) == 2 && size_of(OGEE_BF16) == 2);

// A function's parameters in the order of its row, and then zeros. Only f64 kernels meet any that are not floats.
struct Parameters {
  double values[3];
  bool narrow = false;  // for an f64 kernel: its inputs come from a narrower type, and its results go to one
};

// A kernel's arrays all have the type in its name.
using UnaryKernel = ogee_status (*)(const void* x, void* y, std::size_t n, const Parameters& parameters);
// From x and dy, gate and up, or x and one value a column.
using PairKernel = ogee_status (*)(const void* a, const void* b, void* y, std::size_t n, const Parameters& parameters);
using GatedBackwardKernel = ogee_status (*)(const void* gate, const void* up, const void* dy, void* d_gate, void* d_up,
                                            std::size_t n, const Parameters& parameters);

using PreluBackwardKernel = ogee_status (*)(ogee_type type, const void* x, const void* slopes, const void* dy, void* dx,
                                            void* dslopes, std::size_t outer, std::size_t channels, std::size_t inner);
using PreluKernel = ogee_status (*)(const void* x, const void* slopes, void* y, std::size_t outer, std::size_t channels,
                                    std::size_t inner);

struct Dropout {
  std::uint64_t threshold;  // 32-bit draws below it drop their element
  double scale;             // for the rest
  std::uint64_t seed;
};

using DropoutKernel = ogee_status (*)(const void* x, void* y, std::size_t n, const Dropout& dropout,
                                      std::uint64_t offset);
using MaskKernel = ogee_status (*)(std::uint8_t* keep, std::size_t n, const Dropout& dropout, std::uint64_t offset);

// Rounds once, to nearest even.
using Conversion = void (*)(const void* from, void* to, std::size_t n);

// For OGEE_STANDARD and OGEE_FAST. The strict tier goes by way of the f64 kernels, and a 16-bit type whose kernels
// are null by way of the f32 ones.
template <class Kernel>
struct Tiers {
  Kernel kernel[2];
};

}  // namespace ogee
