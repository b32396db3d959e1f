// Where the contenders come from.
#pragma once

#include <string>
#include <vector>

#include "bench/contender.hpp"
#include "ogee/ogee.h"

namespace ogee::bench {

// ogee's C entry points, on the active back end.
Contender ogee_contender(ogee_accuracy tier);

// Loads the adapters that were built. Several libraries fix their instruction set on first use, so
// a process may call this for one back end only.
std::vector<Contender> load_rivals(const std::string& backend);

}  // namespace ogee::bench
