// ogee's OpenMP adapter, as a module: an OpenMP runtime in the program itself would stand in for the rivals' own.
#include "ogee/openmp.h"

#include "bench/contenders.hpp"

namespace ogee::bench {

ogee_parallel_for ogee_bench_openmp(std::size_t threads) { return ogee_openmp(threads); }

}  // namespace ogee::bench
