// The C entry points of dropout. It is linear, so its backward pass is its forward pass over dy.
#include "kernels/api/dropout.hpp"

#include "kernels/api/checks.hpp"

OGEE_DISPATCH(MaskKernel, dropout_mask)

namespace ogee {
namespace {

ogee_status drop(const float* x, float* y, std::size_t n, float p, bool scaled, std::uint64_t seed,
                 std::uint64_t offset) {
  if (!rule::probability(p)) {
    return OGEE_BAD_PARAMETER;
  }
  if (const ogee_status status = check_in_place_or_apart(x, y, n); status != OGEE_OK) {
    return status;
  }
  return dispatch::dropout_f32[active_backend()]->kernel[OGEE_STANDARD](x, y, n, dropout_of(p, scaled, seed), offset);
}

}  // namespace
}  // namespace ogee

ogee_status ogee_dropout_f32(const float* x, float* y, size_t n, float p, uint64_t seed, uint64_t offset) {
  return ogee::drop(x, y, n, p, true, seed, offset);
}

ogee_status ogee_dropout_unscaled_f32(const float* x, float* y, size_t n, float p, uint64_t seed, uint64_t offset) {
  return ogee::drop(x, y, n, p, false, seed, offset);
}

ogee_status ogee_dropout_backward_f32(const float* dy, float* dx, size_t n, float p, uint64_t seed, uint64_t offset) {
  return ogee::drop(dy, dx, n, p, true, seed, offset);
}

ogee_status ogee_dropout_unscaled_backward_f32(const float* dy, float* dx, size_t n, float p, uint64_t seed,
                                               uint64_t offset) {
  return ogee::drop(dy, dx, n, p, false, seed, offset);
}

ogee_status ogee_dropout_mask(uint8_t* keep, size_t n, float p, uint64_t seed, uint64_t offset) {
  using namespace ogee;
  if (!rule::probability(p)) {
    return OGEE_BAD_PARAMETER;
  }
  if (n > PTRDIFF_MAX) {
    return OGEE_SIZE_OVERFLOW;
  }
  if (n != 0 && keep == nullptr) {
    return OGEE_NULL_POINTER;
  }
  return dispatch::dropout_mask[active_backend()]->kernel[OGEE_STANDARD](keep, n, dropout_of(p, false, seed), offset);
}
