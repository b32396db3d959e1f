/* Softmax and its relatives. */
#ifndef OGEE_ROWS_H
#define OGEE_ROWS_H

#include "ogee/core.h"

OGEE_BEGIN_C

OGEE_END_C

#endif
