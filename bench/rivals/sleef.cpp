// SLEEF's functions for one named instruction set: in their loosest accuracy tier, and within 1 ULP.
#include "bench/rivals/formulas.hpp"
#include "bench/rivals/vector_loop.hpp"

#include <sleef.h>

#ifdef __AVX512F__
#define OGEE_F32(function, tier) Sleef_##function##f16_##tier##avx512f
#define OGEE_F64(function, tier) Sleef_##function##d8_##tier##avx512f
#else
#define OGEE_F32(function, tier) Sleef_##function##f8_##tier##avx2
#define OGEE_F64(function, tier) Sleef_##function##d4_##tier##avx2
#endif

#define OGEE_SLEEF(function, tier)                                                         \
  static auto function(Registers<float>::Vector x) { return OGEE_F32(function, tier)(x); } \
  static auto function(Registers<double>::Vector x) { return OGEE_F64(function, tier)(x); }

namespace ogee::bench {
namespace {

template <class T>
struct Sleef : VectorLoop<T> {
  OGEE_SLEEF(exp, u10)
  OGEE_SLEEF(expm1, u10)
  OGEE_SLEEF(tanh, u35)
  OGEE_SLEEF(erf, u10)
  OGEE_SLEEF(log1p, u10)
};

struct SleefWithinOne : Sleef<float> {
  OGEE_SLEEF(tanh, u10)
};

// Only SLEEF's own functions keep its bound.
Call prepare_strict(const Job& job) {
  const bool is_own =
      job.function == "exp" || job.function == "expm1" || job.function == "tanh" || job.function == "erf";
  return is_own && job.type == Type::f32 ? prepare_formula<SleefWithinOne>(job) : Call();
}

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"SLEEF", OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare_f32_or_f64<Sleef>});
  rivals.push_back({"SLEEF 1 ULP", OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare_strict, true});
}

}  // namespace ogee::bench
