// The C entry points of attention softmax, the streaming step and cross-entropy.
#include <algorithm>
#include <cmath>

#include "kernels/api/checks.hpp"
#include "kernels/api/dispatch.hpp"
#include "kernels/backend/row_kernels.hpp"

OGEE_DISPATCH(AttentionKernel, attention_softmax_f32)
OGEE_DISPATCH(StepKernel, softmax_step_f32)
OGEE_DISPATCH(CrossEntropyKernel, cross_entropy_f32)

namespace ogee {
namespace {

RowCall packed(const float* x, float* y, std::size_t rows, std::size_t cols) {
  return {x, cols, nullptr, 0, y, cols, rows, cols};
}

// An optional array with a value for each head.
template <class Rule>
ogee_status check_per_head(const float* values, std::size_t heads, const float* y, std::size_t n, const Rule& rule) {
  if (values == nullptr) {
    return OGEE_OK;
  }
  if (const ogee_status status = check_apart(values, heads, y, n); status != OGEE_OK) {
    return status;
  }
  return std::all_of(values, values + heads, rule) ? OGEE_OK : OGEE_BAD_PARAMETER;
}

ogee_status check_mask(const ogee_attention& attention, std::size_t queries, std::size_t keys, const float* y,
                       std::size_t n) {
  if (attention.mask == nullptr) {
    return OGEE_OK;
  }
  if (attention.mask_type != OGEE_F32 && attention.mask_type != OGEE_F16) {
    return attention.mask_type > OGEE_BF16 ? OGEE_UNKNOWN_TYPE : OGEE_UNSUPPORTED;
  }
  if (attention.mask_stride != 0 && attention.mask_stride < keys) {
    return OGEE_BAD_STRIDE;
  }
  const std::size_t last_row = element_count({queries - 1, attention.mask_stride});
  if (last_row > max_elements) {
    return OGEE_SIZE_OVERFLOW;
  }
  return attention.mask_type == OGEE_F16
             ? check_apart(static_cast<const std::uint16_t*>(attention.mask), last_row + keys, y, n)
             : check_apart(static_cast<const float*>(attention.mask), last_row + keys, y, n);
}

}  // namespace
}  // namespace ogee

ogee_status ogee_attention_softmax_f32(const float* x, float* y, size_t heads, size_t queries, size_t keys,
                                       const ogee_attention* attention, ogee_accuracy accuracy) {
  using namespace ogee;
  const std::size_t n = element_count({heads, queries, keys});
  ogee_status status = first_failure({check_accuracy(accuracy), check_in_place_or_apart(x, y, n)});
  if (status != OGEE_OK || n == 0) {
    return status;
  }
  if (attention == nullptr) {
    return OGEE_NULL_POINTER;
  }
  status = first_failure({rule::finite(attention->scale) ? OGEE_OK : OGEE_BAD_PARAMETER,
                          check_mask(*attention, queries, keys, y, n),
                          check_per_head(attention->slopes, heads, y, n, [](float v) { return rule::finite(v); }),
                          check_per_head(attention->sinks, heads, y, n, [](float v) { return !std::isnan(v); })});
  if (status != OGEE_OK) {
    return status;
  }
  return dispatch::attention_softmax_f32[active_backend()]->kernel[accuracy](packed(x, y, heads * queries, keys),
                                                                             queries, *attention);
}

ogee_status ogee_softmax_step_f32(const float* x, const float* maxima, float* y, float* sums, size_t rows, size_t cols,
                                  ogee_accuracy accuracy) {
  using namespace ogee;
  const std::size_t n = element_count({rows, cols});
  ogee_status status = first_failure(
      {check_accuracy(accuracy), check_in_place_or_apart(x, y, n), check_in_place_or_apart(maxima, sums, rows)});
  if (status != OGEE_OK || rows == 0) {
    return status;
  }
  if (cols == 0) {
    std::fill_n(sums, rows, 0.0F);
    return OGEE_OK;
  }
  status =
      first_failure({check_apart(maxima, rows, y, n), check_apart(x, n, sums, rows), check_apart(y, n, sums, rows)});
  if (status != OGEE_OK) {
    return status;
  }
  return dispatch::softmax_step_f32[active_backend()]->kernel[accuracy](packed(x, y, rows, cols), maxima, sums);
}

ogee_status ogee_cross_entropy_f32(const float* logits, const int64_t* classes, float* losses, float* gradient,
                                   size_t rows, size_t cols, float scale, ogee_accuracy accuracy) {
  using namespace ogee;
  const std::size_t n = element_count({rows, cols});
  ogee_status status = first_failure({check_accuracy(accuracy), rule::finite(scale) ? OGEE_OK : OGEE_BAD_PARAMETER,
                                      check_in_place_or_apart(logits, gradient, n)});
  if (status != OGEE_OK || rows == 0) {
    return status;
  }
  if (cols == 0) {
    return OGEE_BAD_INDEX;
  }
  status = first_failure({check_apart(logits, n, losses, rows), check_apart(gradient, n, losses, rows),
                          check_apart(classes, rows, losses, rows), check_apart(classes, rows, gradient, n)});
  if (status != OGEE_OK) {
    return status;
  }
  if (std::any_of(classes, classes + rows, [&](int64_t index) { return static_cast<uint64_t>(index) >= cols; })) {
    return OGEE_BAD_INDEX;
  }
  return dispatch::cross_entropy_f32[active_backend()]->kernel[accuracy](packed(logits, gradient, rows, cols), classes,
                                                                         losses, scale);
}
