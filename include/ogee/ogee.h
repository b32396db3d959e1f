/* ogee: vectorised activation kernels. The C interface.
 *
 * Arrays may have any length and any element alignment, and an output may be the same array as an
 * input. A call that returns anything but OGEE_OK has written nothing. Calls do not allocate, lock or
 * start threads, and are safe from many threads at once. */
#ifndef OGEE_OGEE_H
#define OGEE_OGEE_H

#include "ogee/core.h"        /* statuses, accuracy tiers, back ends */
#include "ogee/dropout.h"     /* dropout */
#include "ogee/elementwise.h" /* GELU, SiLU and every other row of functions.def */
#include "ogee/fused.h"       /* SwiGLU and the other gated forms; bias, then any function */
#include "ogee/general.h"     /* any of them chosen as data, with strides and threads */
#include "ogee/quantised.h"   /* int8 and uint8 */
#include "ogee/rows.h"        /* softmax, log-softmax, logsumexp, attention, cross-entropy */

#endif
