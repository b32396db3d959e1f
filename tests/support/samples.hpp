// Inputs for the tests. They are the same on every run.
#pragma once

#include <cstddef>
#include <vector>

#include "tools/catalogue/types.hpp"

namespace ogee::test {

using catalogue::same_bits;
using catalogue::View;

// The count, divided by the environment variable OGEE_TEST_THINNING, or else the CMake setting of that name.
std::size_t thinned(std::size_t count);

// Zeros, subnormals, extremes, infinities, NaN, and values near which kernels change course.
catalogue::Array special_values(ogee_type type);

// The special values, then about thinned(count) more: half spread over all bit patterns, half over the
// range where the curves bend.
catalogue::Array samples(ogee_type type, std::size_t count);

// The same for f32.
std::vector<float> special_values();
std::vector<float> samples(std::size_t count);

std::vector<float> floats(View values);

}  // namespace ogee::test
