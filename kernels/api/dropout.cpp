// The C entry points of dropout. It is linear, so its backward pass is its forward pass over dy.
#include "kernels/api/dropout.hpp"

#include "kernels/api/checks.hpp"

OGEE_DISPATCH(MaskKernel, dropout_mask)

namespace ogee {
namespace {

template <class T>
ogee_status drop(Kernels<DropoutKernel> kernels, const T* x, T* y, std::size_t n, double p, bool scaled,
                 std::uint64_t seed, std::uint64_t offset) {
  if (!rule::probability(p)) {
    return OGEE_BAD_PARAMETER;
  }
  if (const ogee_status status = check_in_place_or_apart(x, y, n); status != OGEE_OK) {
    return status;
  }
  return kernels[active_backend()]->kernel[OGEE_STANDARD](x, y, n, dropout_of(p, scaled, seed), offset);
}

}  // namespace
}  // namespace ogee

#define OGEE_TYPED(type, T, Real, name, scaled)                                                                     \
  ogee_status ogee_##name##_##type(const T* x, T* y, size_t n, Real p, uint64_t seed, uint64_t offset) {            \
    return ogee::drop(ogee::dispatch::dropout_##type, x, y, n, p, scaled, seed, offset);                            \
  }                                                                                                                 \
  ogee_status ogee_##name##_backward_##type(const T* dy, T* dx, size_t n, Real p, uint64_t seed, uint64_t offset) { \
    return ogee_##name##_##type(dy, dx, n, p, seed, offset);                                                        \
  }
OGEE_TYPES(OGEE_TYPED, dropout, true)
OGEE_TYPES(OGEE_TYPED, dropout_unscaled, false)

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
