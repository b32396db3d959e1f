// ogee as a contender, on the active back end. Preparing a call that ogee refuses throws std::invalid_argument.
#pragma once

#include <cstddef>

#include "bench/contender.hpp"
#include "ogee/ogee.h"

namespace ogee::bench {

// Each function's own C entry point.
Contender direct_contender(ogee_accuracy tier);

// The general entry point, resolved once, on OpenMP threads if more than one.
Contender general_contender(ogee_accuracy tier, std::size_t threads);

}  // namespace ogee::bench
