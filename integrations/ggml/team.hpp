#pragma once

#include <algorithm>
#include <cstdint>

#include "ogee/core.h"

namespace ogee::ggml {

// Calls work(begin, end) on equal shares of the rows, on the OpenMP threads that ggml's CPU back end also uses.
// The team always has ggml's size, as libgomp ends the threads that a smaller team leaves out.
template <class Work>
ogee_status share_rows(std::int64_t rows, int threads, const Work& work) {
  unsigned worst = OGEE_OK;
#pragma omp parallel for schedule(static) num_threads(threads) reduction(max : worst) if (rows > 1 && threads > 1)
  for (int share = 0; share < threads; ++share) {
    worst = std::max<unsigned>(worst, work(rows * share / threads, rows * (share + 1) / threads));
  }
  return static_cast<ogee_status>(worst);
}

}  // namespace ogee::ggml
