// The C entry points of PReLU.
#include <algorithm>

#include "kernels/api/checks.hpp"
#include "kernels/api/elements.hpp"
#include "kernels/api/plan.hpp"

OGEE_DISPATCH_TYPES(PreluKernel, prelu)
OGEE_DISPATCH_TYPES(PreluBackwardKernel, prelu_backward)
OGEE_DISPATCH_TYPES(PairKernel, leak)

namespace ogee {
namespace {

// Reads the slopes, so only once the other checks have passed.
ogee_status then_check_slopes(ogee_status so_far, ogee_type type, const void* slopes, std::size_t channels) {
  return so_far != OGEE_OK || all_finite(type, slopes, channels) ? so_far : OGEE_BAD_PARAMETER;
}

// Every tier has the same kernels, as they are exact.
template <class T>
[[gnu::noinline]] ogee_status forward(ogee_type type, const T* x, const T* slopes, T* y, size_t outer, size_t channels,
                                      size_t inner, ogee_accuracy accuracy) {
  const std::size_t n = element_count({outer, channels, inner});
  if (n == 0) {
    return check_any_accuracy(accuracy);
  }
  // Only f32 has cheap tails. A plan joins short rows.
  if (type != OGEE_F32 && inner == 1 && channels > 1) {
    return run({.form = OGEE_FORM_PRELU,
                .input_type = type,
                .accuracy = accuracy == OGEE_STRICT ? OGEE_STANDARD : accuracy,
                .pair = &dispatch::leak},
               {outer, channels, {x, 0}, {}, {}, nullptr, slopes, {y, 0}, {}, 0, 0});
  }
  const ogee_status arrays = first_failure(
      {check_any_accuracy(accuracy), check_in_place_or_apart(x, y, n), check_apart(slopes, channels, y, n)});
  if (const ogee_status status = then_check_slopes(arrays, type, slopes, channels); status != OGEE_OK) {
    return status;
  }
  return dispatch::prelu.of[type][active_backend()]->kernel[OGEE_STANDARD](x, slopes, y, outer, channels, inner);
}

// With no elements, each slope's gradient is an empty sum.
template <class T>
ogee_status clear_gradients(T* dslopes, std::size_t channels, ogee_accuracy accuracy) {
  const ogee_status status =
      first_failure({check_any_accuracy(accuracy), check_in_place_or_apart(dslopes, dslopes, channels)});
  if (status == OGEE_OK) {
    std::fill_n(dslopes, channels, T{0});
  }
  return status;
}

template <class T>
[[gnu::noinline]] ogee_status backward(ogee_type type, const T* x, const T* slopes, const T* dy, T* dx, T* dslopes,
                                       size_t outer, size_t channels, size_t inner, ogee_accuracy accuracy) {
  const std::size_t n = element_count({outer, channels, inner});
  if (n == 0) {
    return clear_gradients(dslopes, channels, accuracy);
  }
  const ogee_status arrays =
      first_failure({check_any_accuracy(accuracy), check_in_place_or_apart(x, dx, n),
                     check_in_place_or_apart(dy, dx, n), check_apart(slopes, channels, dx, n),
                     check_apart(x, n, dslopes, channels), check_apart(dy, n, dslopes, channels),
                     check_apart(dx, n, dslopes, channels), check_apart(slopes, channels, dslopes, channels)});
  if (const ogee_status status = then_check_slopes(arrays, type, slopes, channels); status != OGEE_OK) {
    return status;
  }
  return dispatch::prelu_backward.of[type][active_backend()]->kernel[OGEE_STANDARD](type, x, slopes, dy, dx, dslopes,
                                                                                    outer, channels, inner);
}

}  // namespace
}  // namespace ogee

#define OGEE_TYPED(type, T, ...)                                                                                    \
  ogee_status ogee_prelu_##type(const T* x, const T* slopes, T* y, size_t outer, size_t channels, size_t inner,     \
                                ogee_accuracy accuracy) {                                                           \
    return ogee::forward(ogee::type_code::type, x, slopes, y, outer, channels, inner, accuracy);                    \
  }                                                                                                                 \
  ogee_status ogee_prelu_backward_##type(const T* x, const T* slopes, const T* dy, T* dx, T* dslopes, size_t outer, \
                                         size_t channels, size_t inner, ogee_accuracy accuracy) {                   \
    return ogee::backward(ogee::type_code::type, x, slopes, dy, dx, dslopes, outer, channels, inner, accuracy);     \
  }
OGEE_TYPES(OGEE_TYPED, )
