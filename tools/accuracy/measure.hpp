// Measures the error of any f32 kernel, ours or not, against the reference.
//
//   const Error error = measure(function, function.usual(), OGEE_STANDARD, kernel, Inputs::every(4099));
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tools/accuracy/error.hpp"
#include "tools/accuracy/inputs.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::proof {

// A kernel is given distinct arrays of at most block_size values, with spare room after them.
using Kernel = std::function<void(const float* x, float* y, std::size_t n)>;
inline constexpr std::size_t block_size = 1U << 15U;

// Calls the kernel on the calling thread. For a backward pass, the kernel must use the dy of Pass::dy_at.
Error measure(const catalogue::Function& function, const catalogue::Arguments& arguments, ogee_accuracy tier,
              const Kernel& kernel, const Inputs& inputs, const catalogue::Pass& pass = {});

struct Candidate {
  ogee_accuracy tier;
  std::function<Kernel()> make_kernel;  // called on the calling thread, once for each worker
};

// Told, on the calling thread, how many inputs have been handed out.
using Progress = std::function<void(std::uint64_t inputs)>;

// The error of each candidate. The reference, which is the costly part, is computed once for all.
std::vector<Error> measure_all(const catalogue::Function& function, const catalogue::Arguments& arguments,
                               std::span<const Candidate> candidates, const Inputs& inputs, unsigned threads = 1,
                               const Progress& progress = {}, const catalogue::Pass& pass = {});

}  // namespace ogee::proof
