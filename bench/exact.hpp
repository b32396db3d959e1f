// What the reference makes of a job in a floating-point type.
#pragma once

#include <cstddef>
#include <vector>

#include "bench/job.hpp"
#include "tools/catalogue/task.hpp"

namespace ogee::bench {

using Exact = std::vector<long double>;

inline catalogue::View view(const Job& job, const void* array, std::size_t n) {
  return {static_cast<ogee_type>(job.type), array, n};
}

// Of its activation.
catalogue::Task task_of(const Job& job);

// For y, once the job has run. The strict tier adds a bias in f64.
Exact exact_results(const Job& job, bool strict);

}  // namespace ogee::bench
