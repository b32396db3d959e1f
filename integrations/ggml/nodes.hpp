// Which nodes of a ggml graph ogee takes, and running them.
#pragma once

#include <ggml.h>

#include "ogee/core.h"

namespace ogee::ggml {

// Whether ogee can run the node, and is quicker than the CPU back end even with the graph splits that it causes.
bool claims(const ggml_tensor& node);

// Runs any node that ogee can, claimed or not.
ogee_status compute(const ggml_tensor& node, int threads);

}  // namespace ogee::ggml
