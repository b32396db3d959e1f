// ogee's own kernels, in this process.
#pragma once

#include <string>

#include "tools/accuracy/measure.hpp"
#include "tools/catalogue/task.hpp"

namespace ogee::proof {

// Makes the back end active for a moment. The kernel stays bound to it, and may be called from many threads.
Kernel local_kernel(const catalogue::Task& task, const std::string& backend, ogee_accuracy tier);

// The same for f32.
inline Kernel local_kernel(const catalogue::Function& function, const catalogue::Arguments& arguments,
                           const std::string& backend, ogee_accuracy tier, const catalogue::Pass& pass = {}) {
  return local_kernel({function, arguments, pass}, backend, tier);
}

}  // namespace ogee::proof
