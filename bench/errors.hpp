// A contender's error against the reference. Its share is of the fast tier's bound. For a quantised
// type it is in steps, and its share is of that type's one bound.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "bench/contender.hpp"
#include "bench/operations.hpp"
#include "bench/workload.hpp"
#include "tools/accuracy/error.hpp"

namespace ogee::bench {

// Which inputs a sweep takes, in words.
std::string swept_inputs(Type type);

// Whether each result follows from one x, so that any inputs can be tried.
bool can_sweep(const Operation& operation);
// On all of a tensor's values, or without one on the swept inputs.
std::optional<proof::Error> swept_error(const Contender& contender, const Operation& operation, Type type,
                                        std::span<const float> tensor);

// Both give nothing in a build that cannot judge the type.
std::optional<proof::Error> workload_error(const Contender& contender, const Operation& operation,
                                           const Workload& workload);

}  // namespace ogee::bench
