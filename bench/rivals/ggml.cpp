// ggml's row kernels, without the graph around them. Of ogee's functions it exports one for SiLU alone.
#include <string>

#include "bench/contender.hpp"

// The package has no headers.
extern "C" void ggml_vec_silu_f32(int n, float* y, const float* x);

namespace ogee::bench {
namespace {

Call prepare(const Job& job) {
  const int n = static_cast<int>(job.n);
  if (job.function == "silu") {
    return [n, y = job.y, x = job.x] { ggml_vec_silu_f32(n, y, x); };
  }
  return {};
}

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"ggml", "of ollama " OGEE_PACKAGE_VERSION, Kind::library_call, prepare});
}

}  // namespace ogee::bench
