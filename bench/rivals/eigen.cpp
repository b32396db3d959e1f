// Eigen's array expressions, each fused into one loop.
#include <Eigen/Core>
#include <unsupported/Eigen/SpecialFunctions>

#include "bench/rivals/formulas.hpp"

namespace ogee::bench {
namespace {

struct EigenArrays {
  using Value = Eigen::Map<const Eigen::ArrayXf>;

  static auto exp(const auto& x) { return x.exp(); }
  static auto expm1(const auto& x) { return x.expm1(); }
  static auto tanh(const auto& x) { return x.tanh(); }
  static auto erf(const auto& x) { return x.erf(); }
  static auto log1p(const auto& x) { return x.log1p(); }
  static auto sigmoid(const auto& x) { return x.logistic(); }
  static auto abs(const auto& x) { return x.abs(); }
  static auto at_least(const auto& x, float low) { return x.max(low); }
  static auto at_most(const auto& x, float high) { return x.min(high); }

  static Call over(const Job& job, auto formula) {
    return [x = job.x, y = job.y, n = static_cast<Eigen::Index>(job.n), formula] { run(x, y, n, formula); };
  }

  [[gnu::flatten]] static void run(const float* x, float* y, Eigen::Index n, auto formula) {
    Eigen::ArrayXf::Map(y, n) = formula(Value(x, n));
  }
};

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"Eigen", OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare_formula<EigenArrays>});
}

}  // namespace ogee::bench
