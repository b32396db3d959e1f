// A contender's error against the reference. Its share is of the fast tier's bound.
#pragma once

#include "bench/contender.hpp"
#include "bench/operations.hpp"
#include "bench/workload.hpp"
#include "tools/accuracy/error.hpp"
#include "tools/accuracy/inputs.hpp"

namespace ogee::bench {

// Whether each result follows from one x, so that any inputs can be tried.
bool can_sweep(const Operation& operation);
proof::Error swept_error(const Contender& contender, const Operation& operation, const proof::Inputs& inputs);

proof::Error workload_error(const Contender& contender, const Operation& operation, const Workload& workload);

}  // namespace ogee::bench
