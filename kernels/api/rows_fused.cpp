// The C entry points of attention softmax, the streaming step and cross-entropy.
#include <algorithm>

#include "kernels/api/checks.hpp"
#include "kernels/api/rows.hpp"

namespace ogee {
namespace {

[[gnu::always_inline]] inline ogee_status compute_packed(ogee_type type, const RowKernels& kernels, const void* x,
                                                         void* y, std::size_t rows, std::size_t cols,
                                                         const void* details, ogee_accuracy accuracy) {
  return compute_rows(kernels, {x, cols, nullptr, 0, y, cols, rows, cols, 1, type, type, details}, active_backend(),
                      accuracy);
}

// An optional array with a value for each head.
template <class Real, class T>
ogee_status check_per_head(const Real* values, std::size_t heads, const T* y, std::size_t n,
                           bool (*rule)(double, double)) {
  if (values == nullptr) {
    return OGEE_OK;
  }
  if (const ogee_status status = check_apart(values, heads, y, n); status != OGEE_OK) {
    return status;
  }
  return std::all_of(values, values + heads, [&](Real value) { return rule(value, 0); }) ? OGEE_OK : OGEE_BAD_PARAMETER;
}

template <class Options, class T>
ogee_status check_mask(const Options& options, std::size_t queries, std::size_t keys, const T* y, std::size_t n) {
  if (options.mask == nullptr) {
    return OGEE_OK;
  }
  if (options.mask_type > OGEE_BF16) {
    return OGEE_UNKNOWN_TYPE;
  }
  if (size_of(options.mask_type) > sizeof(options.scale)) {
    return OGEE_UNSUPPORTED;
  }
  if (options.mask_stride != 0 && options.mask_stride < keys) {
    return OGEE_BAD_STRIDE;
  }
  const std::size_t last_row = element_count({queries - 1, options.mask_stride});
  if (last_row > max_elements) {
    return OGEE_SIZE_OVERFLOW;
  }
  const std::size_t bytes = element_count({last_row + keys, size_of(options.mask_type)});
  return check_apart(static_cast<const std::byte*>(options.mask), bytes, y, n);
}

template <class T, class Options>
[[gnu::noinline]] ogee_status attend(ogee_type type, const T* x, T* y, size_t heads, size_t queries, size_t keys,
                                     const Options* options, ogee_accuracy accuracy) {
  const std::size_t n = element_count({heads, queries, keys});
  ogee_status status = first_failure({check_accuracy(accuracy), check_in_place_or_apart(x, y, n)});
  if (status != OGEE_OK || n == 0) {
    return status;
  }
  if (options == nullptr) {
    return OGEE_NULL_POINTER;
  }
  status = first_failure({rule::finite(options->scale) ? OGEE_OK : OGEE_BAD_PARAMETER,
                          check_mask(*options, queries, keys, y, n),
                          check_per_head(options->slopes, heads, y, n, rule::finite),
                          check_per_head(options->sinks, heads, y, n, rule::number)});
  if (status != OGEE_OK) {
    return status;
  }
  const AttentionDetails<decltype(options->scale)> details{
      queries,         options->scale, options->mask,        options->mask_type, options->mask_stride,
      options->slopes, options->sinks, options->causal_limit};
  return compute_packed(type, dispatch::attention_softmax, x, y, heads * queries, keys, &details, accuracy);
}

template <class T, class Real>
[[gnu::noinline]] ogee_status step(ogee_type type, const T* x, const Real* maxima, T* y, Real* sums, size_t rows,
                                   size_t cols, ogee_accuracy accuracy) {
  const std::size_t n = element_count({rows, cols});
  ogee_status status = first_failure(
      {check_accuracy(accuracy), check_in_place_or_apart(x, y, n), check_in_place_or_apart(maxima, sums, rows)});
  if (status != OGEE_OK || rows == 0) {
    return status;
  }
  if (cols == 0) {
    std::fill_n(sums, rows, Real{0});
    return OGEE_OK;
  }
  status =
      first_failure({check_apart(maxima, rows, y, n), check_apart(x, n, sums, rows), check_apart(y, n, sums, rows)});
  if (status != OGEE_OK) {
    return status;
  }
  const StepDetails<Real> details{maxima, sums};
  return compute_packed(type, dispatch::softmax_step, x, y, rows, cols, &details, accuracy);
}

template <class T, class Real>
[[gnu::noinline]] ogee_status cross_entropy(ogee_type type, const T* logits, const int64_t* classes, Real* losses,
                                            T* gradient, size_t rows, size_t cols, Real scale, ogee_accuracy accuracy) {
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
  const CrossEntropyDetails<Real> details{classes, losses, scale};
  return compute_packed(type, dispatch::cross_entropy, logits, gradient, rows, cols, &details, accuracy);
}

}  // namespace
}  // namespace ogee

#define OGEE_TYPED(type, T, Real, ...)                                                                                 \
  ogee_status ogee_attention_softmax_##type(const T* x, T* y, size_t heads, size_t queries, size_t keys,               \
                                            const OGEE_ATTENTION_##Real* attention, ogee_accuracy accuracy) {          \
    return ogee::attend(ogee::type_code::type, x, y, heads, queries, keys, attention, accuracy);                       \
  }                                                                                                                    \
  ogee_status ogee_softmax_step_##type(const T* x, const Real* maxima, T* y, Real* sums, size_t rows, size_t cols,     \
                                       ogee_accuracy accuracy) {                                                       \
    return ogee::step(ogee::type_code::type, x, maxima, y, sums, rows, cols, accuracy);                                \
  }                                                                                                                    \
  ogee_status ogee_cross_entropy_##type(const T* logits, const int64_t* classes, Real* losses, T* gradient,            \
                                        size_t rows, size_t cols, Real scale, ogee_accuracy accuracy) {                \
    return ogee::cross_entropy(ogee::type_code::type, logits, classes, losses, gradient, rows, cols, scale, accuracy); \
  }
OGEE_TYPES(OGEE_TYPED, )
