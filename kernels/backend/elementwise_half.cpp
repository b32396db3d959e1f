// The f16 and bf16 element-wise kernels of one back end.
#include "kernels/backend/elementwise.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

using namespace functions;

// Two more copies of a function are worth their size where it is common or costs little more than a conversion. The
// others go through f32 buffers.
template <class F>
constexpr bool widens_in_registers =
    AnyLanes<F> || (OneRegister::lanes > 1 && is_common<F> && !is_one_of<F, logit, erfinv>);

// Only these have exact results that can be ties.
template <class F>
using Bf16For = std::conditional_t<is_one_of<F, functions::clamp, leaky_relu, relu_squared, hardsigmoid, hardswish,
                                             sigmoid_from_output, tanh_from_output>,
                                   Bf16, QuickBf16>;

template <class F, class T>
constexpr auto forward_half = [] {
  if constexpr (widens_in_registers<F>) {
    return forward_tiers<F, T>;
  } else {
    return Tiers<UnaryKernel>{};
  }
}();

template <class F, class T>
constexpr auto backward_half = [] {
  if constexpr (widens_in_registers<F>) {
    return backward_tiers<F, T>;
  } else {
    return Tiers<PairKernel>{};
  }
}();

}  // namespace

#define OGEE_FUNCTION(name, ...)                                                                     \
  extern constinit const auto name##_f16 = forward_half<functions::name, F16>;                       \
  extern constinit const auto name##_bf16 = forward_half<functions::name, Bf16For<functions::name>>; \
  OGEE_SLOPES(name##_backward, name)
#define OGEE_SLOPES(kernel, name)                                                 \
  extern constinit const auto kernel##_f16 = backward_half<functions::name, F16>; \
  extern constinit const auto kernel##_bf16 = backward_half<functions::name, Bf16For<functions::name>>;
#include "ogee/functions.def"
OGEE_SLOPES(sigmoid_backward_from_output, sigmoid_from_output)
OGEE_SLOPES(tanh_backward_from_output, tanh_from_output)

}  // namespace ogee::OGEE_BACKEND
