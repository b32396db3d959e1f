// What is loaded from modules: the rivals, and OpenMP.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench/contender.hpp"
#include "ogee/general.h"

namespace ogee::bench {

// Loads the adapters that were built. Several libraries fix their instruction set on first use, so
// a process may call this for one back end only.
std::vector<Contender> load_rivals(const std::string& backend);

// By name, in either case. Throws std::invalid_argument for one that is not loaded.
std::vector<Contender> find_rivals(const std::vector<Contender>& loaded, const std::vector<std::string>& names);

// ogee_openmp(threads). A process that calls this must load no rivals.
ogee_parallel_for load_openmp(std::size_t threads);
// The entry point of its module.
extern "C" [[gnu::visibility("default")]] ogee_parallel_for ogee_bench_openmp(std::size_t threads);

}  // namespace ogee::bench
