// GGML_OP_SOFT_MAX, whose sources are the scores, a mask and the sinks.
#pragma once

#include <ggml.h>

#include "ogee/core.h"

namespace ogee::ggml {

bool can_run_softmax(const ggml_tensor& node);
ogee_status compute_softmax(const ggml_tensor& node, int threads);

}  // namespace ogee::ggml
