// ogee: vectorised activation kernels. The C++ interface, over spans and contiguous ranges.
//
//   ogee::gelu(x, y);
//   ogee::elu(x, y, 0.5F, ogee::fast);
//
// A refused call throws ogee::error and has written nothing. Built without exceptions, it prints the
// cause and aborts; the C interface returns a status instead.
#pragma once

#include "ogee/core.hpp"
#include "ogee/dropout.hpp"
#include "ogee/elementwise.hpp"
#include "ogee/fused.hpp"
#include "ogee/ogee.h"
#include "ogee/quantised.hpp"
#include "ogee/rows.hpp"
