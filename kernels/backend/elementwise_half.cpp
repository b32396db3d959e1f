// The f16 and bf16 element-wise kernels of one back end.
#include "kernels/backend/elementwise.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

using namespace functions;

// Two more copies of a function are worth their size where it is common in models or costs little more than a
// conversion. The others go through f32 buffers.
template <class F>
constexpr bool widens_in_registers =
    AnyLanes<F> || (OneRegister::lanes > 1 &&
                    is_one_of<F, functions::exp, functions::expm1, functions::tanh, functions::erf, sigmoid, silu, gelu,
                              gelu_tanh, gelu_sigmoid, elu, selu, softplus, mish, log_sigmoid, softsign>);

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

#define OGEE_FUNCTION(name, ...)                                                 \
  extern constinit const auto name##_f16 = forward_half<functions::name, F16>;   \
  extern constinit const auto name##_bf16 = forward_half<functions::name, Bf16>; \
  OGEE_SLOPES(name##_backward, name)
#define OGEE_SLOPES(kernel, name)                                                 \
  extern constinit const auto kernel##_f16 = backward_half<functions::name, F16>; \
  extern constinit const auto kernel##_bf16 = backward_half<functions::name, Bf16>;
#include "ogee/functions.def"
OGEE_SLOPES(sigmoid_backward_from_output, sigmoid_from_output)
OGEE_SLOPES(tanh_backward_from_output, tanh_from_output)

}  // namespace ogee::OGEE_BACKEND
