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

// Where a function is defined. The last two are the outputs of softmax and log_softmax.
enum class Domain : std::uint8_t { any, zero_to_one, minus_one_to_one, probabilities, log_probabilities };

// The same n values on every run.
std::vector<double> draw(Distribution distribution, double sigma, Type type, std::size_t n);

// n values that stand for a whole tensor: runs of neighbours from evenly spaced places in it. A
// tensor of fewer than n values is repeated.
std::vector<double> sample(std::span<const float> tensor, std::size_t n);

// Brings values into a domain, as the outputs of sigmoid, tanh or the softmax family.
void confine(std::span<double> values, Domain domain, Shape shape);

// The values of a job's inputs.
struct Operands {
  std::vector<double> x;
  std::vector<double> second;
  std::vector<double> dy;
};

// Adds what a form takes besides x: N(0, 1), or a causal mask whose queries are spread evenly along the keys.
Operands with_operands(std::vector<double> x, Form form, Shape shape);

// Rounds to the type.
void encode(Type type, std::span<const double> values, void* array);

}  // namespace ogee::bench
