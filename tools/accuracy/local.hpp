// ogee's own kernels, in this process.
#pragma once

#include <string>

#include "tools/accuracy/measure.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::proof {

// Kernels of different back ends may be called from many threads: they take turns at making theirs
// the active one. Nothing else may change the active back end meanwhile.
Kernel local_kernel(const catalogue::Function& function, const catalogue::Arguments& arguments,
                    const std::string& backend, ogee_accuracy tier, const catalogue::Pass& pass = {});

}  // namespace ogee::proof
