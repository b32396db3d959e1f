// ogee's own kernels, in this process.
#pragma once

#include <string>

#include "tools/accuracy/measure.hpp"
#include "tools/catalogue/task.hpp"

namespace ogee::proof {

// Makes the back end active for a moment. The kernel stays bound to it, and may be called from many threads.
Kernel local_kernel(const catalogue::Task& task, const std::string& backend, ogee_accuracy tier);

}  // namespace ogee::proof
