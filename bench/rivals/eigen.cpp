// Eigen's array expressions, each fused into one loop.
#include <Eigen/Core>
#include <type_traits>
#include <unsupported/Eigen/SpecialFunctions>

#include "bench/rivals/formulas.hpp"

namespace ogee::bench {
namespace {

// 16-bit types are widened once and rounded once, as Eigen would otherwise do around each operator.
template <class T>
struct EigenArrays {
  using Scalar = std::conditional_t<std::is_same_v<T, double>, double, float>;
  using Value = Eigen::ArrayX<Scalar>;

  static auto exp(const auto& x) { return x.exp(); }
  static auto expm1(const auto& x) { return x.expm1(); }
  static auto tanh(const auto& x) { return x.tanh(); }
  static auto erf(const auto& x) { return x.erf(); }
  static auto log1p(const auto& x) { return x.log1p(); }
  static auto sigmoid(const auto& x) { return x.logistic(); }
  static auto abs(const auto& x) { return x.abs(); }
  static auto at_least(const auto& x, Scalar low) { return x.max(low); }
  static auto at_most(const auto& x, Scalar high) { return x.min(high); }

  static Call over(const Job& job, auto formula) {
    return [x = static_cast<const T*>(job.x), y = static_cast<T*>(job.y), n = static_cast<Eigen::Index>(job.n),
            formula] { run(x, y, n, formula); };
  }

  [[gnu::flatten]] static void run(const T* x, T* y, Eigen::Index n, auto formula) {
    Eigen::ArrayX<T>::Map(y, n) = formula(Eigen::ArrayX<T>::Map(x, n).template cast<Scalar>()).template cast<T>();
  }
};

Call prepare(const Job& job) {
  if (job.type == Type::f16) {
    return prepare_formula<EigenArrays<Eigen::half>>(job);
  }
  if (job.type != Type::bf16) {
    return prepare_f32_or_f64<EigenArrays>(job);
  }
#ifdef EIGEN_VECTORIZE_AVX512BF16
  if (!__builtin_cpu_supports("avx512bf16")) {
    return {};
  }
#endif
  return prepare_formula<EigenArrays<Eigen::bfloat16>>(job);
}

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"Eigen", OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare});
}

}  // namespace ogee::bench
