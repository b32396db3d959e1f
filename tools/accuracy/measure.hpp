// Measures the error of any f32 kernel, ours or not, against the reference.
//
//   const Error error = measure(function, function.usual(), OGEE_STANDARD, kernel, Inputs::every(4099));
#pragma once

#include <cstddef>
#include <functional>

#include "tools/accuracy/error.hpp"
#include "tools/accuracy/inputs.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::proof {

using Kernel = std::function<void(const float* x, float* y, std::size_t n)>;

// Calls the kernel on the calling thread, on distinct arrays of at most 2^18 values with spare room after them.
Error measure(const catalogue::Function& function, const catalogue::Arguments& arguments, ogee_accuracy tier,
              const Kernel& kernel, const Inputs& inputs);

}  // namespace ogee::proof
