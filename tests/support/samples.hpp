// Inputs for the tests. They are the same on every run.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ogee::test {

// Zeros, subnormals, extremes, infinities, NaN, and values near which kernels change course.
std::vector<float> special_values();

// The special values, then about count more: half spread over all bit patterns, half over the range
// where the curves bend. The environment variable OGEE_TEST_THINNING, or else the CMake setting of
// that name, divides the count.
std::vector<float> samples(std::size_t count);

bool same_bits(std::span<const float> a, std::span<const float> b);

}  // namespace ogee::test
