// The C entry points of the element-wise functions: check, then jump to the active back end's kernel.
#include <algorithm>

#include "kernels/api/checks.hpp"
#include "kernels/api/dispatch.hpp"

namespace ogee {
namespace {

using UnaryKernels = const Tiers<UnaryKernel>* const*;

// Out of line, so that the usual call needs no stack frame.
[[gnu::cold, gnu::noinline]] ogee_status call_first(const float* x, float* y, std::size_t n, ogee_accuracy accuracy,
                                                    UnaryKernels kernels, Parameters parameters) {
  return kernels[active_backend()]->kernel[accuracy](x, y, n, parameters);
}

[[gnu::always_inline]] inline ogee_status call(const float* x, float* y, std::size_t n, ogee_accuracy accuracy,
                                               UnaryKernels kernels, Parameters parameters) {
  if (const ogee_status status = check_accuracy(accuracy); status != OGEE_OK) [[unlikely]] {
    return status;
  }
  if (const ogee_status status = check_in_place_or_apart(x, y, n); status != OGEE_OK) [[unlikely]] {
    return status;
  }
  const std::ptrdiff_t backend = chosen_backend.load(std::memory_order_relaxed);
  if (backend < 0) [[unlikely]] {
    return call_first(x, y, n, accuracy, kernels, parameters);
  }
  return kernels[backend]->kernel[accuracy](x, y, n, parameters);
}

}  // namespace
}  // namespace ogee

#define OGEE_REQUIRE(name, condition, usual) .require(ogee::rule::condition, name)
#define OGEE_FUNCTION(name, ...)                                                                                       \
  OGEE_DISPATCH(UnaryKernel, name##_f32)                                                                               \
  ogee_status ogee_##name##_f32(const float* x, float* y, size_t n,                                                    \
                                OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) ogee_accuracy accuracy) {           \
    if (const ogee_status status = ogee::ParameterCheck() OGEE_PARAMETERS(OGEE_REQUIRE, __VA_ARGS__).status();         \
        status != OGEE_OK) [[unlikely]] {                                                                              \
      return status;                                                                                                   \
    }                                                                                                                  \
    return ogee::call(x, y, n, accuracy, ogee::dispatch::name##_f32, {{OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__)}}); \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION

OGEE_DISPATCH(PreluKernel, prelu_f32)

ogee_status ogee_prelu_f32(const float* x, const float* slopes, float* y, size_t outer, size_t channels, size_t inner,
                           ogee_accuracy accuracy) {
  using namespace ogee;
  const std::size_t n = element_count({outer, channels, inner});
  if (n == 0) {
    return check_accuracy(accuracy);
  }
  const ogee_status status =
      first_failure({check_accuracy(accuracy), check_in_place_or_apart(x, y, n), check_apart(slopes, channels, y, n)});
  if (status != OGEE_OK) {
    return status;
  }
  if (std::count_if(slopes, slopes + channels, [](float slope) { return !rule::finite(slope); }) != 0) {
    return OGEE_BAD_PARAMETER;
  }
  return dispatch::prelu_f32[active_backend()]->kernel[accuracy](x, slopes, y, outer, channels, inner);
}
