// xsimd's own transcendental functions.
#include <string>
#include <xsimd/xsimd.hpp>

#include "bench/rivals/formulas.hpp"
#include "bench/rivals/vector_loop.hpp"

namespace ogee::bench {
namespace {

template <class T>
struct Xsimd : VectorLoop<T> {
  using Value = typename VectorLoop<T>::Value;
  using Batch = xsimd::batch<T>;
  static_assert(sizeof(Batch) == sizeof(Value));

  static Value exp(Value x) { return xsimd::exp(Batch(x)).data; }
  static Value expm1(Value x) { return xsimd::expm1(Batch(x)).data; }
  static Value tanh(Value x) { return xsimd::tanh(Batch(x)).data; }
  static Value erf(Value x) { return xsimd::erf(Batch(x)).data; }
  static Value log1p(Value x) { return xsimd::log1p(Batch(x)).data; }
};

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  const std::string version = std::to_string(XSIMD_VERSION_MAJOR) + '.' + std::to_string(XSIMD_VERSION_MINOR) + '.' +
                              std::to_string(XSIMD_VERSION_PATCH);
  rivals.push_back({"xsimd", version, Kind::inlined_loop, prepare_f32_or_f64<Xsimd>});
}

}  // namespace ogee::bench
