// Interleaved timing through Google Benchmark.
#pragma once

#include <span>
#include <vector>

#include "bench/contender.hpp"
#include "bench/workload.hpp"

namespace ogee::bench {

struct Pass {
  const Workload* workload;
  std::vector<Call> calls;  // as it prepared them
};

// The best time of each pass, in ns per element. All the passes' rounds are short and run in one
// random order, so a busy spell on the machine falls on everybody alike and the best round escapes it.
// A pass that takes over 2 ms gets fewer rounds.
std::vector<double> time_interleaved(std::span<const Pass> passes, int rounds);

}  // namespace ogee::bench
