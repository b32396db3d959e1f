// Highway's maths, and its Fast variants, for the module's instruction set. Neither has erf.
#include <hwy/contrib/math/fast_math-inl.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "bench/rivals/formulas.hpp"
#include "bench/rivals/vector_loop.hpp"

namespace ogee::bench {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
struct Highway : VectorLoop<T> {
  using Value = typename VectorLoop<T>::Value;
  using Lanes = hn::Vec<hn::ScalableTag<T>>;
  static_assert(sizeof(Lanes) == sizeof(Value));
  static constexpr hn::ScalableTag<T> tag{};

  static Value exp(Value x) { return hn::Exp(tag, Lanes{x}).raw; }
  static Value expm1(Value x) { return hn::Expm1(tag, Lanes{x}).raw; }
  static Value tanh(Value x) { return hn::Tanh(tag, Lanes{x}).raw; }
  static Value log1p(Value x) { return hn::Log1p(tag, Lanes{x}).raw; }
};

struct HighwayFast : Highway<float> {
  static Value exp(Value x) { return hn::FastExp(tag, Lanes{x}).raw; }
  static Value tanh(Value x) { return hn::FastTanh(tag, Lanes{x}).raw; }
  static Value log1p(Value x) { return hn::FastLog1p(tag, Lanes{x}).raw; }
};

// With fewer good bits than an f32 has, it is no rival in f64.
Call prepare_fast(const Job& job) { return job.type == Type::f32 ? prepare_formula<HighwayFast>(job) : Call(); }

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"Highway", OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare_f32_or_f64<Highway>});
  rivals.push_back({"Highway Fast", OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare_fast});
}

}  // namespace ogee::bench
