/* The general entry point. */
#ifndef OGEE_GENERAL_H
#define OGEE_GENERAL_H

#include "ogee/core.h"

OGEE_BEGIN_C

OGEE_END_C

#endif
