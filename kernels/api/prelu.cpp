// The C entry points of PReLU.
#include <algorithm>

#include "kernels/api/checks.hpp"
#include "kernels/api/dispatch.hpp"

OGEE_DISPATCH(PreluKernel, prelu_f32)
OGEE_DISPATCH(PreluBackwardKernel, prelu_backward_f32)

namespace ogee {
namespace {

// Reads the slopes, so only once the other checks have passed.
ogee_status then_check_slopes(ogee_status so_far, const float* slopes, std::size_t channels) {
  if (so_far != OGEE_OK) {
    return so_far;
  }
  const auto is_bad = [](float slope) { return !rule::finite(slope); };
  return std::count_if(slopes, slopes + channels, is_bad) == 0 ? OGEE_OK : OGEE_BAD_PARAMETER;
}

// With no elements, each slope's gradient is an empty sum.
ogee_status clear_gradients(float* dslopes, std::size_t channels, ogee_accuracy accuracy) {
  const ogee_status status =
      first_failure({check_accuracy(accuracy), check_in_place_or_apart(dslopes, dslopes, channels)});
  if (status == OGEE_OK) {
    std::fill_n(dslopes, channels, 0.0F);
  }
  return status;
}

}  // namespace
}  // namespace ogee

ogee_status ogee_prelu_f32(const float* x, const float* slopes, float* y, size_t outer, size_t channels, size_t inner,
                           ogee_accuracy accuracy) {
  using namespace ogee;
  const std::size_t n = element_count({outer, channels, inner});
  if (n == 0) {
    return check_accuracy(accuracy);
  }
  const ogee_status arrays =
      first_failure({check_accuracy(accuracy), check_in_place_or_apart(x, y, n), check_apart(slopes, channels, y, n)});
  if (const ogee_status status = then_check_slopes(arrays, slopes, channels); status != OGEE_OK) {
    return status;
  }
  return dispatch::prelu_f32[active_backend()]->kernel[accuracy](x, slopes, y, outer, channels, inner);
}

ogee_status ogee_prelu_backward_f32(const float* x, const float* slopes, const float* dy, float* dx, float* dslopes,
                                    size_t outer, size_t channels, size_t inner, ogee_accuracy accuracy) {
  using namespace ogee;
  const std::size_t n = element_count({outer, channels, inner});
  if (n == 0) {
    return clear_gradients(dslopes, channels, accuracy);
  }
  const ogee_status arrays =
      first_failure({check_accuracy(accuracy), check_in_place_or_apart(x, dx, n), check_in_place_or_apart(dy, dx, n),
                     check_apart(slopes, channels, dx, n), check_apart(x, n, dslopes, channels),
                     check_apart(dy, n, dslopes, channels), check_apart(dx, n, dslopes, channels),
                     check_apart(slopes, channels, dslopes, channels)});
  if (const ogee_status status = then_check_slopes(arrays, slopes, channels); status != OGEE_OK) {
    return status;
  }
  return dispatch::prelu_backward_f32[active_backend()]->kernel[accuracy](x, slopes, dy, dx, dslopes, outer, channels,
                                                                          inner);
}
