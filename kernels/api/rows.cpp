// The C entry points of softmax, log-softmax and logsumexp. Rows are an axis with nothing inside it.
#include "kernels/api/rows.hpp"

#include "kernels/api/checks.hpp"
#include "kernels/api/elements.hpp"

namespace ogee {
namespace {

// The logsumexp of nothing.
template <class T>
ogee_status fill_empty(ogee_type type, T* y, std::size_t count) {
  const ogee_status status = check_in_place_or_apart(y, y, count);
  for (std::size_t i = 0; i < count && status == OGEE_OK; ++i) {
    write_minus_infinity(type, y + i);
  }
  return status;
}

template <class T>
[[gnu::noinline]] ogee_status check_and_compute(ogee_type type, const RowKernels& kernels, bool backward, const T* x,
                                                const T* dy, T* y, std::size_t outer, std::size_t axis,
                                                std::size_t inner, ogee_accuracy accuracy) {
  if (const ogee_status status = check_accuracy(accuracy); status != OGEE_OK) {
    return status;
  }
  const std::size_t n = element_count({outer, axis, inner});
  const std::size_t rows = element_count({outer, inner});
  if (n == 0) {
    return kernels.reduced == Reduced::y ? fill_empty(type, y, rows) : OGEE_OK;
  }
  const bool reduced_y = kernels.reduced == Reduced::y && axis > 1;
  const bool reduced_dy = kernels.reduced == Reduced::dy && axis > 1;
  ogee_status status = reduced_y ? check_apart(x, n, y, rows) : check_in_place_or_apart(x, y, n);
  if (status == OGEE_OK && backward) {
    status = reduced_dy ? check_apart(dy, rows, y, n) : check_in_place_or_apart(dy, y, n);
  }
  if (status != OGEE_OK) {
    return status;
  }
  const std::size_t stride = axis * inner;
  const RowCall call{x,     stride, dy,  reduced_dy ? inner : stride, y, reduced_y ? inner : stride, outer, axis,
                     inner, type,   type};
  return compute_rows(kernels, call, active_backend(), accuracy);
}

}  // namespace
}  // namespace ogee

#define OGEE_TYPED(type, T, Real, name)                                                                               \
  ogee_status ogee_##name##_axis_##type(const T* x, T* y, size_t outer, size_t axis, size_t inner,                    \
                                        ogee_accuracy accuracy) {                                                     \
    using namespace ogee;                                                                                             \
    return check_and_compute<T>(type_code::type, dispatch::name, false, x, nullptr, y, outer, axis, inner, accuracy); \
  }                                                                                                                   \
  ogee_status ogee_##name##_axis_backward_##type(const T* saved, const T* dy, T* dx, size_t outer, size_t axis,       \
                                                 size_t inner, ogee_accuracy accuracy) {                              \
    using namespace ogee;                                                                                             \
    return check_and_compute(type_code::type, dispatch::name##_backward, true, saved, dy, dx, outer, axis, inner,     \
                             accuracy);                                                                               \
  }                                                                                                                   \
  ogee_status ogee_##name##_##type(const T* x, T* y, size_t rows, size_t cols, ogee_accuracy accuracy) {              \
    return ogee_##name##_axis_##type(x, y, rows, cols, 1, accuracy);                                                  \
  }                                                                                                                   \
  ogee_status ogee_##name##_backward_##type(const T* saved, const T* dy, T* dx, size_t rows, size_t cols,             \
                                            ogee_accuracy accuracy) {                                                 \
    return ogee_##name##_axis_backward_##type(saved, dy, dx, rows, cols, 1, accuracy);                                \
  }
OGEE_TYPES(OGEE_TYPED, softmax)
OGEE_TYPES(OGEE_TYPED, log_softmax)
OGEE_TYPES(OGEE_TYPED, logsumexp)
