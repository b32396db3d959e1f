// Compares the bits of kernels' results with each other. It needs no reference, so it is quick.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tools/accuracy/sweep.hpp"

namespace ogee::proof {

// All NaNs count as one value: which payload survives an operation is the processor's choice.
struct Checksum {
  // Of the results and their places. It is the same on any machine and any number of threads.
  std::uint64_t sum = 0;
  // The number of the first input at which the result differs from that of the first candidate.
  std::optional<std::uint64_t> first_difference;
};

std::vector<Checksum> checksums(std::span<const Candidate> candidates, const Inputs& inputs, unsigned threads = 1,
                                const Progress& progress = {});

}  // namespace ogee::proof
