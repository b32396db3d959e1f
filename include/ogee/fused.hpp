// Gated and biased activations, for C++.
#pragma once

#include "ogee/core.hpp"
#include "ogee/fused.h"

namespace ogee {}  // namespace ogee
