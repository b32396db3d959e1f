// A plain loop over the C library's functions, which choose their own instruction set.
#include <algorithm>
#include <cmath>

#include "bench/rivals/formulas.hpp"

#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

namespace ogee::bench {
namespace {

struct Libm {
  using Value = float;

  static float exp(float x) { return std::exp(x); }
  static float expm1(float x) { return std::expm1(x); }
  static float tanh(float x) { return std::tanh(x); }
  static float erf(float x) { return std::erf(x); }
  static float log1p(float x) { return std::log1p(x); }
  static float abs(float x) { return std::abs(x); }
  static float at_least(float x, float low) { return std::max(x, low); }
  static float at_most(float x, float high) { return std::min(x, high); }

  static Call over(const Job& job, auto formula) {
    return [job, formula] { std::transform(job.x, job.x + job.n, job.y, formula); };
  }
};

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
#ifdef __GLIBC__
  const std::string version = std::string("glibc ") + gnu_get_libc_version();
#else
  const std::string version = "system";
#endif
  rivals.push_back({"libm", version, Kind::inlined_loop, prepare_formula<Libm>});
}

}  // namespace ogee::bench
