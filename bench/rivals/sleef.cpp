// SLEEF's functions for one named instruction set, in their loosest accuracy tier.
#include "bench/rivals/formulas.hpp"
#include "bench/rivals/vector_loop.hpp"

#include <sleef.h>

#ifdef __AVX512F__
#define OGEE_SLEEF(function, tier) Sleef_##function##f16_##tier##avx512f
#else
#define OGEE_SLEEF(function, tier) Sleef_##function##f8_##tier##avx2
#endif

namespace ogee::bench {
namespace {

struct Sleef : VectorLoop {
  static Vector exp(Vector x) { return OGEE_SLEEF(exp, u10)(x); }
  static Vector expm1(Vector x) { return OGEE_SLEEF(expm1, u10)(x); }
  static Vector tanh(Vector x) { return OGEE_SLEEF(tanh, u35)(x); }
  static Vector erf(Vector x) { return OGEE_SLEEF(erf, u10)(x); }
  static Vector log1p(Vector x) { return OGEE_SLEEF(log1p, u10)(x); }
};

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"SLEEF", OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare_formula<Sleef>});
}

}  // namespace ogee::bench
