// The kernels of one back end that add a bias before an element-wise function.
#include "kernels/backend/bind.hpp"
#include "kernels/backend/fused_kernels.hpp"
#include "kernels/functions/all.hpp"
#include "kernels/loops/compose.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

constexpr auto sum = [](const auto& x, const auto& bias) { return x + bias; };

template <class F, ogee_accuracy Tier>
[[gnu::flatten]] ogee_status biased(const float* x, const float* bias, float* y, size_t n, Parameters parameters) {
  const auto as_it_is = [](const auto& result, const auto&... /*inputs*/) { return result; };
  map(compose(sum, value_of<F, Tier>(parameters), as_it_is), y, n, x, bias);
  return OGEE_OK;
}

[[gnu::flatten]] ogee_status add(const float* x, const float* bias, float* y, size_t n, Parameters /*parameters*/) {
  map(sum, y, n, x, bias);
  return OGEE_OK;
}

template <class F, class... Listed>
constexpr bool is_one_of = (std::is_same_v<F, Listed> || ...);

// A second copy of a function is worth its size for those that follow a linear layer. The others go through
// `add` and their plain kernel, with the same bits.
template <class F>
constexpr Tiers<PairKernel> biased_kernels() {
  using namespace functions;
  if constexpr (is_one_of<F, relu, relu6, sigmoid, functions::tanh, silu, gelu, gelu_tanh, gelu_sigmoid>) {
    return {{biased<F, OGEE_STANDARD>, biased<F, fast_tier<F>>}};
  } else {
    return {};
  }
}

}  // namespace

#define OGEE_FUNCTION(name, ...) \
  extern constinit const Tiers<PairKernel> bias_##name##_f32 = biased_kernels<functions::name>();
#include "ogee/functions.def"
#undef OGEE_FUNCTION

extern constinit const Tiers<PairKernel> add_f32{{add, add}};

}  // namespace ogee::OGEE_BACKEND
