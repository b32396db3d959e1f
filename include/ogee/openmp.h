/* OpenMP threads for the general entry point. The library itself does not use OpenMP: this header is
 * compiled into the caller, with the caller's OpenMP runtime.
 *
 *   const ogee_parallel_for parallel = ogee_openmp(omp_get_max_threads());
 *   ogee_run(&plan, &operands, &parallel);
 */
#ifndef OGEE_OPENMP_H
#define OGEE_OPENMP_H

#ifndef _OPENMP
#error "ogee/openmp.h needs OpenMP: compile with -fopenmp"
#endif

#include "ogee/general.h"

/* The static schedule gives a thread the same part of the arrays each time, which keeps it in its cache. */
static inline void ogee_openmp_run(void* context, size_t count, ogee_task task, void* work) {
  (void)context;
#pragma omp parallel for schedule(static) num_threads(count)
  for (size_t index = 0; index < count; ++index) {
    task(work, index);
  }
}

static inline ogee_parallel_for ogee_openmp(size_t threads) {
  const ogee_parallel_for parallel = {ogee_openmp_run, NULL, threads}; /* NOLINT(modernize-use-nullptr): also C */
  return parallel;
}

#endif
