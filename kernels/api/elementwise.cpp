// The C entry points of the element-wise functions: check, then jump to the active back end's kernel.
#include "kernels/api/checks.hpp"
#include "kernels/api/dispatch.hpp"

// Also keeps each test a branch of its own, which takes fewer instructions than combining them.
#define OGEE_USUALLY(condition) (__builtin_expect(static_cast<long>(condition), 1) != 0)

namespace ogee {
namespace {

// Out of line, so that the usual call needs no stack frame.
template <class Kernel, class... Input>
[[gnu::cold, gnu::noinline]] ogee_status check_and_call(Input... inputs, float* y, std::size_t n,
                                                        ogee_accuracy accuracy, Kernels<Kernel> kernels,
                                                        Parameters parameters) {
  const ogee_status status = first_failure({check_accuracy(accuracy), check_in_place_or_apart(inputs, y, n)...});
  return status == OGEE_OK ? kernels[active_backend()]->kernel[accuracy](inputs..., y, n, parameters) : status;
}

// Whether an input is the output or clear of it, given the place of their last byte.
inline bool is_usable(const float* input, const float* output, std::size_t last) {
  const auto end = reinterpret_cast<std::uintptr_t>(output) + last - reinterpret_cast<std::uintptr_t>(input);
  return OGEE_USUALLY(input != nullptr) && (OGEE_USUALLY(end > 2 * last) || input == output);
}

// Goes straight to the kernel if all is plainly well, and leaves the rest to the full checks.
template <class Kernel, class... Input>
[[gnu::always_inline]] inline ogee_status call(Kernels<Kernel> kernels, ogee_accuracy accuracy, Parameters parameters,
                                               std::size_t n, float* y, Input... inputs) {
  if (OGEE_USUALLY(n <= max_elements) && OGEE_USUALLY(accuracy <= OGEE_FAST) &&
      (is_usable(inputs, y, n * sizeof(float) - 1) && ...)) {
    const std::ptrdiff_t backend = chosen_backend.load(std::memory_order_relaxed);
    if (OGEE_USUALLY(y != nullptr) && OGEE_USUALLY(backend >= 0)) {
      return kernels[backend]->kernel[accuracy](inputs..., y, n, parameters);
    }
  }
  return check_and_call<Kernel, Input...>(inputs..., y, n, accuracy, kernels, parameters);
}

}  // namespace
}  // namespace ogee

#define OGEE_REFUSE_BAD_PARAMETERS(...)                             \
  if (OGEE_CHECK_PARAMETERS(__VA_ARGS__) != OGEE_OK) [[unlikely]] { \
    return OGEE_BAD_PARAMETER;                                      \
  }
#define OGEE_FUNCTION(name, ...)                                                                                      \
  OGEE_DISPATCH(UnaryKernel, name##_f32)                                                                              \
  OGEE_DISPATCH(BackwardKernel, name##_backward_f32)                                                                  \
  ogee_status ogee_##name##_f32(const float* x, float* y, size_t n,                                                   \
                                OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) ogee_accuracy accuracy) {          \
    OGEE_REFUSE_BAD_PARAMETERS(__VA_ARGS__)                                                                           \
    return ogee::call(ogee::dispatch::name##_f32, accuracy, OGEE_COLLECT_PARAMETERS(__VA_ARGS__), n, y, x);           \
  }                                                                                                                   \
  ogee_status ogee_##name##_backward_f32(const float* x, const float* dy, float* dx, size_t n,                        \
                                         OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) ogee_accuracy accuracy) { \
    OGEE_REFUSE_BAD_PARAMETERS(__VA_ARGS__)                                                                           \
    return ogee::call(ogee::dispatch::name##_backward_f32, accuracy, OGEE_COLLECT_PARAMETERS(__VA_ARGS__), n, dx, x,  \
                      dy);                                                                                            \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION

OGEE_DISPATCH(BackwardKernel, sigmoid_backward_from_output_f32)
OGEE_DISPATCH(BackwardKernel, tanh_backward_from_output_f32)

ogee_status ogee_sigmoid_backward_from_output_f32(const float* y, const float* dy, float* dx, size_t n,
                                                  ogee_accuracy accuracy) {
  return ogee::call(ogee::dispatch::sigmoid_backward_from_output_f32, accuracy, {}, n, dx, y, dy);
}

ogee_status ogee_tanh_backward_from_output_f32(const float* y, const float* dy, float* dx, size_t n,
                                               ogee_accuracy accuracy) {
  return ogee::call(ogee::dispatch::tanh_backward_from_output_f32, accuracy, {}, n, dx, y, dy);
}
