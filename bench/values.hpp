// The values that are timed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bench/job.hpp"

namespace ogee::bench {

enum class Distribution : std::uint8_t {
  normal,     // N(0, sigma^2)
  tail,       // -104 to -6, uniform in the logarithm: from GELU's tail to where e^x underflows
  subnormal,  // of both signs
  nan,
};

// Where a function is defined.
enum class Domain : std::uint8_t { any, zero_to_one, minus_one_to_one };

// The same n values on every run.
std::vector<float> draw(Distribution distribution, float sigma, std::size_t n);

// n values that stand for a whole tensor: runs of neighbours from evenly spaced places in it. A
// tensor of fewer than n values is repeated.
std::vector<float> sample(std::span<const float> tensor, std::size_t n);

// Brings values into a domain, as the outputs of sigmoid or tanh.
void confine(std::span<float> values, Domain domain);

// Job::second: N(0, 1), or a causal mask whose queries are spread evenly along the keys.
std::vector<float> second_operand(Form form, Shape shape);

}  // namespace ogee::bench
