// Runs kernels over many inputs, a block at a time, on several threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "tools/accuracy/inputs.hpp"
#include "tools/accuracy/kernel.hpp"

namespace ogee::proof {

// Told, on the calling thread, how many inputs have been handed out.
using Progress = std::function<void(std::uint64_t inputs)>;

// Each block but the first starts with the last input of the one before, so that all neighbours meet.
struct Block {
  unsigned worker;  // below the number of threads; a worker has one block at a time
  std::uint64_t first;
  catalogue::View x;
  std::span<const catalogue::View> y;  // of each candidate
};

void sweep(std::span<const Candidate> candidates, const Inputs& inputs, unsigned threads, const Progress& progress,
           const std::function<void(const Block&)>& inspect);

}  // namespace ogee::proof
