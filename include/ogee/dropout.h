/* Dropout. */
#ifndef OGEE_DROPOUT_H
#define OGEE_DROPOUT_H

#include "ogee/core.h"

OGEE_BEGIN_C

OGEE_END_C

#endif
