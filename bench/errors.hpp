// A contender's error against the reference. Its share is of the fast tier's bound.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "bench/contender.hpp"
#include "bench/operations.hpp"
#include "bench/workload.hpp"
#include "tools/accuracy/error.hpp"

namespace ogee::bench {

inline constexpr std::string_view swept_inputs = "one float in 1021";

// Whether each result follows from one x, so that any inputs can be tried.
bool can_sweep(const Operation& operation);
// On all of a tensor's values, or without one on the swept inputs.
std::optional<proof::Error> swept_error(const Contender& contender, const Operation& operation, Type type,
                                        std::span<const float> tensor);

// Nothing where the reference lacks the operation or the type.
std::optional<proof::Error> workload_error(const Contender& contender, const Operation& operation,
                                           const Workload& workload);

}  // namespace ogee::bench
