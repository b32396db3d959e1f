// Softmax and its relatives, for C++. ogee/rows.h says what each call does.
#pragma once

#include <cstdint>

#include "ogee/core.hpp"
#include "ogee/rows.h"

namespace ogee {

// The axis to work along: its length, and how many elements lie from one step along it to the next.
// A plain length means rows.
struct axis {
  std::size_t length;
  std::size_t inner;

  // NOLINTNEXTLINE(google-explicit-constructor)
  axis(std::size_t steps, std::size_t step = 1) : length(steps), inner(step) {}
};

namespace detail {

// The outer extent of an array of `size` elements, which must be whole.
inline std::size_t outer_extent(const char* call, std::size_t size, axis along) {
  const std::size_t outer = along.length == 0 || along.inner == 0 ? 0 : size / along.length / along.inner;
  check_lengths(call, outer * along.length * along.inner == size);
  return outer;
}

}  // namespace detail

//   softmax(x, y, cols);  softmax(x, y, {length, inner});  softmax_backward(y, dy, dx, cols);
// and the same for log_softmax and logsumexp.
#define OGEE_ROW_FUNCTION(name, y_length)                                                                       \
  inline void name(std::span<const float> x, std::span<float> y, axis along, accuracy tier = standard) {        \
    const std::size_t outer = detail::outer_extent(#name, x.size(), along);                                     \
    detail::check_lengths(#name, y.size() == outer * (y_length) * along.inner);                                 \
    detail::check(#name, ogee_##name##_axis_f32(x.data(), y.data(), outer, along.length, along.inner, tier));   \
  }                                                                                                             \
  inline void name##_backward(std::span<const float> saved, std::span<const float> dy, std::span<float> dx,     \
                              axis along, accuracy tier = standard) {                                           \
    const std::size_t outer = detail::outer_extent(#name "_backward", saved.size(), along);                     \
    detail::check_lengths(#name "_backward",                                                                    \
                          dx.size() == saved.size() && dy.size() == outer * (y_length) * along.inner);          \
    detail::check(#name "_backward", ogee_##name##_axis_backward_f32(saved.data(), dy.data(), dx.data(), outer, \
                                                                     along.length, along.inner, tier));         \
  }
OGEE_ROW_FUNCTION(softmax, along.length)
OGEE_ROW_FUNCTION(log_softmax, along.length)
OGEE_ROW_FUNCTION(logsumexp, 1)
#undef OGEE_ROW_FUNCTION

// As ogee_attention. Empty spans are left out. The mask, of one type or the other, has one row or one for each query.
struct attention {
  float scale = 1;
  std::span<const float> mask{};
  std::span<const std::uint16_t> mask_f16{};
  std::span<const float> slopes{};
  std::span<const float> sinks{};
  std::size_t causal_limit = 0;
};

inline void attention_softmax(std::span<const float> x, std::span<float> y, std::size_t queries, std::size_t keys,
                              const attention& options, accuracy tier = standard) {
  const char* call = "attention_softmax";
  const std::size_t heads = detail::outer_extent(call, x.size(), {queries, keys});
  const std::size_t mask_size = options.mask.size() + options.mask_f16.size();
  const auto per_head = [&](std::span<const float> values) {
    detail::check_lengths(call, values.empty() || values.size() == heads);
    return values.empty() ? nullptr : values.data();
  };
  detail::check_lengths(call, y.size() == x.size() && (options.mask.empty() || options.mask_f16.empty()) &&
                                  (mask_size == 0 || mask_size == keys || mask_size == queries * keys));
  const void* mask = options.mask.empty() ? static_cast<const void*>(options.mask_f16.data()) : options.mask.data();
  const ogee_attention plain{options.scale,
                             mask_size == 0 ? nullptr : mask,
                             options.mask.empty() ? OGEE_F16 : OGEE_F32,
                             mask_size == keys ? 0 : keys,
                             per_head(options.slopes),
                             per_head(options.sinks),
                             options.causal_limit};
  detail::check(call, ogee_attention_softmax_f32(x.data(), y.data(), heads, queries, keys, &plain, tier));
}

// There is a row for each maximum.
inline void softmax_step(std::span<const float> x, std::span<const float> maxima, std::span<float> y,
                         std::span<float> sums, accuracy tier = standard) {
  const std::size_t cols = detail::outer_extent("softmax_step", x.size(), maxima.size());
  detail::check_lengths("softmax_step", y.size() == x.size() && sums.size() == maxima.size());
  detail::check("softmax_step",
                ogee_softmax_step_f32(x.data(), maxima.data(), y.data(), sums.data(), sums.size(), cols, tier));
}

// There is a row for each class index.
inline void cross_entropy(std::span<const float> logits, std::span<const std::int64_t> classes, std::span<float> losses,
                          std::span<float> gradient, float scale = 1, accuracy tier = standard) {
  const std::size_t cols = detail::outer_extent("cross_entropy", logits.size(), classes.size());
  detail::check_lengths("cross_entropy", gradient.size() == logits.size() && losses.size() == classes.size());
  detail::check("cross_entropy", ogee_cross_entropy_f32(logits.data(), classes.data(), losses.data(), gradient.data(),
                                                        losses.size(), cols, scale, tier));
}

}  // namespace ogee
