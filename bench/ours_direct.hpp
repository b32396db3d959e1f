// Each function's own call, in C and in C++.
#pragma once

#include "bench/contender.hpp"
#include "ogee/ogee.h"

namespace ogee::bench {

Call prepare_c(const Job& job, ogee_accuracy tier);
Call prepare_cpp(const Job& job, ogee_accuracy tier);

// The quantised types have one tier, and no general form.
Call prepare_quantised(const Job& job, bool in_cpp);

// False for OGEE_UNSUPPORTED. Any other refusal throws std::invalid_argument.
bool is_supported(const Job& job, ogee_status status);

// Tries the call first, because a refusal would be timed as a very quick kernel.
Call tried(const Job& job, auto call) { return is_supported(job, call()) ? Call(call) : Call(); }

}  // namespace ogee::bench
