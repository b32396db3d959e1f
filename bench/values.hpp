// The values that are timed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ogee::bench {

enum class Distribution : std::uint8_t {
  normal,     // N(0, sigma^2)
  tail,       // -104 to -6, uniform in the logarithm: from GELU's tail to where e^x underflows
  subnormal,  // of both signs
  nan,
};

// The same n values on every run.
std::vector<float> draw(Distribution distribution, float sigma, std::size_t n);

// n values that stand for a whole tensor: runs of neighbours from evenly spaced places in it. A
// tensor of fewer than n values is repeated.
std::vector<float> sample(std::span<const float> tensor, std::size_t n);

}  // namespace ogee::bench
