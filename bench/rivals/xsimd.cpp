// xsimd's own transcendental functions.
#include <string>
#include <xsimd/xsimd.hpp>

#include "bench/rivals/formulas.hpp"
#include "bench/rivals/vector_loop.hpp"

namespace ogee::bench {
namespace {

struct Xsimd : VectorLoop {
  using Batch = xsimd::batch<float>;
  static_assert(Batch::size == lanes);

  static Vector exp(Vector x) { return xsimd::exp(Batch(x)).data; }
  static Vector expm1(Vector x) { return xsimd::expm1(Batch(x)).data; }
  static Vector tanh(Vector x) { return xsimd::tanh(Batch(x)).data; }
  static Vector erf(Vector x) { return xsimd::erf(Batch(x)).data; }
  static Vector log1p(Vector x) { return xsimd::log1p(Batch(x)).data; }
};

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  const std::string version = std::to_string(XSIMD_VERSION_MAJOR) + '.' + std::to_string(XSIMD_VERSION_MINOR) + '.' +
                              std::to_string(XSIMD_VERSION_PATCH);
  rivals.push_back({"xsimd", version, Kind::inlined_loop, prepare_formula<Xsimd>});
}

}  // namespace ogee::bench
