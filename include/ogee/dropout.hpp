// Dropout, for C++.
#pragma once

#include "ogee/core.hpp"
#include "ogee/dropout.h"

namespace ogee {}  // namespace ogee
