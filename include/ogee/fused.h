/* Gated and biased activations. */
#ifndef OGEE_FUSED_H
#define OGEE_FUSED_H

#include "ogee/core.h"

OGEE_BEGIN_C

OGEE_END_C

#endif
