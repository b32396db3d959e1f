// Measures the error of any kernel of any type, ours or not, against the reference.
//
//   const catalogue::Task task(function, OGEE_BF16);
//   const Error error = measure(task, OGEE_STANDARD, kernel, Inputs::every(1, OGEE_BF16));
//
// For f64, the inputs are best Inputs::given the samples of samples.hpp. To judge results that are already
// there, see answers.hpp.
#pragma once

#include <span>
#include <vector>

#include "tools/accuracy/error.hpp"
#include "tools/accuracy/sweep.hpp"
#include "tools/catalogue/task.hpp"

namespace ogee::proof {

// Calls the kernel on the calling thread.
Error measure(const catalogue::Task& task, ogee_accuracy tier, const Kernel& kernel, const Inputs& inputs);

// The error of each candidate. The reference, which is the costly part, is computed once for all.
std::vector<Error> measure_all(const catalogue::Task& task, std::span<const Candidate> candidates, const Inputs& inputs,
                               unsigned threads = 1, const Progress& progress = {});

// The same for f32.
inline Error measure(const catalogue::Function& function, const catalogue::Arguments& arguments, ogee_accuracy tier,
                     const Kernel& kernel, const Inputs& inputs, const catalogue::Pass& pass = {}) {
  return measure({function, arguments, pass}, tier, kernel, inputs);
}

}  // namespace ogee::proof
