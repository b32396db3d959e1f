// Softmax and its relatives, for C++.
#pragma once

#include "ogee/core.hpp"
#include "ogee/rows.h"

namespace ogee {}  // namespace ogee
