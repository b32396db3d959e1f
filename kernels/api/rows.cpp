// The C entry points of softmax, log-softmax and logsumexp. Rows are an axis with nothing inside it.
#include "kernels/api/rows.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/api/checks.hpp"

namespace ogee {
namespace {

// Which array, if any, has one value a row.
enum class Reduced { none, y, dy };

struct Operation {
  Kernels<RowKernel> rows;
  Kernels<AxisKernel> axis;
  bool backward;
  Reduced reduced;
};

// The logsumexp of nothing.
ogee_status fill_empty(float* y, std::size_t count) {
  if (count > max_elements) {
    return OGEE_SIZE_OVERFLOW;
  }
  if (count != 0 && y == nullptr) {
    return OGEE_NULL_POINTER;
  }
  std::fill_n(y, count, -INFINITY);
  return OGEE_OK;
}

[[gnu::always_inline]] inline ogee_status run(const Operation& operation, const float* x, const float* dy, float* y,
                                              std::size_t outer, std::size_t axis, std::size_t inner,
                                              ogee_accuracy accuracy) {
  if (const ogee_status status = check_accuracy(accuracy); status != OGEE_OK) {
    return status;
  }
  const std::size_t n = element_count({outer, axis, inner});
  const std::size_t rows = element_count({outer, inner});
  if (n == 0) {
    return operation.reduced == Reduced::y ? fill_empty(y, rows) : OGEE_OK;
  }
  const bool reduced_y = operation.reduced == Reduced::y && axis > 1;
  const bool reduced_dy = operation.reduced == Reduced::dy && axis > 1;
  ogee_status status = reduced_y ? check_apart(x, n, y, rows) : check_in_place_or_apart(x, y, n);
  if (status == OGEE_OK && operation.backward) {
    status = reduced_dy ? check_apart(dy, rows, y, n) : check_in_place_or_apart(dy, y, n);
  }
  if (status != OGEE_OK) {
    return status;
  }
  const std::size_t stride = axis * inner;
  const RowCall call{x, stride, dy, reduced_dy ? inner : stride, y, reduced_y ? inner : stride, outer, axis};
  return inner == 1 ? operation.rows[active_backend()]->kernel[accuracy](call)
                    : operation.axis[active_backend()]->kernel[accuracy](call, inner);
}

}  // namespace
}  // namespace ogee

#define OGEE_ROW_FUNCTION(name, forward_reduced, backward_reduced)                                                   \
  OGEE_DISPATCH(AxisKernel, name##_axis_f32)                                                                         \
  OGEE_DISPATCH(AxisKernel, name##_axis_backward_f32)                                                                \
  ogee_status ogee_##name##_axis_f32(const float* x, float* y, size_t outer, size_t axis, size_t inner,              \
                                     ogee_accuracy accuracy) {                                                       \
    using namespace ogee;                                                                                            \
    return run({dispatch::name##_f32, dispatch::name##_axis_f32, false, Reduced::forward_reduced}, x, nullptr, y,    \
               outer, axis, inner, accuracy);                                                                        \
  }                                                                                                                  \
  ogee_status ogee_##name##_axis_backward_f32(const float* saved, const float* dy, float* dx, size_t outer,          \
                                              size_t axis, size_t inner, ogee_accuracy accuracy) {                   \
    using namespace ogee;                                                                                            \
    return run({dispatch::name##_backward_f32, dispatch::name##_axis_backward_f32, true, Reduced::backward_reduced}, \
               saved, dy, dx, outer, axis, inner, accuracy);                                                         \
  }                                                                                                                  \
  ogee_status ogee_##name##_f32(const float* x, float* y, size_t rows, size_t cols, ogee_accuracy accuracy) {        \
    return ogee_##name##_axis_f32(x, y, rows, cols, 1, accuracy);                                                    \
  }                                                                                                                  \
  ogee_status ogee_##name##_backward_f32(const float* saved, const float* dy, float* dx, size_t rows, size_t cols,   \
                                         ogee_accuracy accuracy) {                                                   \
    return ogee_##name##_axis_backward_f32(saved, dy, dx, rows, cols, 1, accuracy);                                  \
  }

OGEE_ROW_FUNCTION(softmax, none, none)
OGEE_ROW_FUNCTION(log_softmax, none, none)
OGEE_ROW_FUNCTION(logsumexp, y, dy)
