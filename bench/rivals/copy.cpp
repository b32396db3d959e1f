// A plain copy, two ways: a loop of loads and stores, and memcpy with its string moves and streaming stores.
#include <cstring>

#include "bench/rivals/vector_loop.hpp"

namespace ogee::bench {
namespace {

Call prepare_loop(Job job) {
  // Rounding up to whole floats stays within the arrays' spare room.
  job.n = ((job.n * size_of(job.type)) + sizeof(float) - 1) / sizeof(float);
  return job.function == plain_copy ? VectorLoop<float>::over(job, [](auto x) { return x; }) : Call();
}

Call prepare_memcpy(const Job& job) {
  if (job.function != plain_copy || job.x == job.y) {
    return {};
  }
  return [job] { std::memcpy(job.y, job.x, job.n * size_of(job.type)); };
}

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"vector copy", "", Kind::inlined_loop, prepare_loop});
  rivals.push_back({"memcpy", "", Kind::library_call, prepare_memcpy});
}

}  // namespace ogee::bench
