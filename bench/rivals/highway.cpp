// Highway's maths, and its Fast variants, for the module's instruction set. Neither has erf.
#include <hwy/contrib/math/fast_math-inl.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "bench/rivals/formulas.hpp"
#include "bench/rivals/vector_loop.hpp"

namespace ogee::bench {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> tag;
using Lanes = hn::Vec<hn::ScalableTag<float>>;
static_assert(sizeof(Lanes) == sizeof(Vector));

struct Highway : VectorLoop {
  static Vector exp(Vector x) { return hn::Exp(tag, Lanes{x}).raw; }
  static Vector expm1(Vector x) { return hn::Expm1(tag, Lanes{x}).raw; }
  static Vector tanh(Vector x) { return hn::Tanh(tag, Lanes{x}).raw; }
  static Vector log1p(Vector x) { return hn::Log1p(tag, Lanes{x}).raw; }
};

struct HighwayFast : Highway {
  static Vector exp(Vector x) { return hn::FastExp(tag, Lanes{x}).raw; }
  static Vector tanh(Vector x) { return hn::FastTanh(tag, Lanes{x}).raw; }
  static Vector log1p(Vector x) { return hn::FastLog1p(tag, Lanes{x}).raw; }
};

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"Highway", OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare_formula<Highway>});
  rivals.push_back({"Highway Fast", OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare_formula<HighwayFast>});
}

}  // namespace ogee::bench
