// The kernels of one back end that take a value for each column: a bias before a function, or PReLU's slope.
#include "kernels/backend/bind.hpp"
#include "kernels/functions/all.hpp"
#include "kernels/loops/compose.hpp"
#include "kernels/loops/map_blocks.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

constexpr auto sum = [](const auto& x, const auto& bias) { return x + bias; };
constexpr auto leak = [](const auto& x, const auto& slope) { return functions::leak(x, slope); };

template <class F, Aim Tier>
[[gnu::flatten]] ogee_status biased(const void* x, const void* bias, void* y, size_t n, const Parameters& parameters) {
  const auto as_it_is = [](const auto& result, const auto&... /*inputs*/) { return result; };
  map_as<float>(compose(sum, value_of<F, Tier>(parameters), as_it_is), y, n, x, bias);
  return OGEE_OK;
}

// A second copy of a function is worth its size for those that follow a linear layer. The others go through
// `add` and their plain kernel, with the same bits.
template <class F>
constexpr Tiers<PairKernel> biased_kernels() {
  using namespace functions;
  if constexpr (OneRegister::lanes > 1 &&
                is_one_of<F, relu, relu6, sigmoid, functions::tanh, silu, gelu, gelu_tanh, gelu_sigmoid>) {
    return {{biased<F, Aim::standard>, biased<F, fast_aim<F, float>>}};
  } else {
    return {};
  }
}

template <class T, class F>
[[gnu::flatten]] ogee_status pair(const void* a, const void* b, void* y, size_t n, const Parameters& /*parameters*/) {
  map_as<T>(F(), y, n, a, b);
  return OGEE_OK;
}

// From a 16-bit type to sums in f32.
template <class T>
[[gnu::flatten]] ogee_status widened_sum(const void* x, const void* bias, void* y, size_t n,
                                         const Parameters& /*parameters*/) {
  map_blocks<Block>(sum, static_cast<float*>(y), n, static_cast<const T*>(x), static_cast<const T*>(bias));
  return OGEE_OK;
}

template <class T, class F>
constexpr Tiers<PairKernel> pair_tiers{{pair<T, F>, pair<T, F>}};

}  // namespace

#define OGEE_FUNCTION(name, ...) \
  extern constinit const Tiers<PairKernel> bias_##name##_f32 = biased_kernels<functions::name>();
#include "ogee/functions.def"
#undef OGEE_FUNCTION

extern constinit const auto add_f32 = pair_tiers<float, decltype(sum)>;
extern constinit const auto add_f64 = pair_tiers<double, decltype(sum)>;
extern constinit const Tiers<PairKernel> add_f16{{widened_sum<F16>, widened_sum<F16>}};
extern constinit const Tiers<PairKernel> add_bf16{{widened_sum<Bf16>, widened_sum<Bf16>}};

#define OGEE_TYPED(type, ...) extern constinit const auto leak_##type = pair_tiers<element::type, decltype(leak)>;
OGEE_TYPES(OGEE_TYPED, )

}  // namespace ogee::OGEE_BACKEND
