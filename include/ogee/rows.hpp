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

// Over spans of float, double, ogee::f16 or ogee::bf16:
//   softmax(x, y, cols);  softmax(x, y, {length, inner});  softmax_backward(y, dy, dx, cols);
// and the same for log_softmax and logsumexp.
#define OGEE_TYPED(type, T, Real, name, y_length)                                                                    \
  inline void name(OGEE_IN(type) x, OGEE_OUT(type) y, axis along, accuracy tier = standard) {                        \
    const std::size_t outer = detail::outer_extent(#name, x.size(), along);                                          \
    detail::check_lengths(#name, y.size() == outer * (y_length) * along.inner);                                      \
    detail::check(                                                                                                   \
        #name, ogee_##name##_axis_##type(detail::data(x), detail::data(y), outer, along.length, along.inner, tier)); \
  }                                                                                                                  \
  inline void name##_backward(OGEE_IN(type) saved, OGEE_IN(type) dy, OGEE_OUT(type) dx, axis along,                  \
                              accuracy tier = standard) {                                                            \
    const std::size_t outer = detail::outer_extent(#name "_backward", saved.size(), along);                          \
    detail::check_lengths(#name "_backward",                                                                         \
                          dx.size() == saved.size() && dy.size() == outer * (y_length) * along.inner);               \
    detail::check(#name "_backward",                                                                                 \
                  ogee_##name##_axis_backward_##type(detail::data(saved), detail::data(dy), detail::data(dx), outer, \
                                                     along.length, along.inner, tier));                              \
  }
OGEE_TYPES(OGEE_TYPED, softmax, along.length)
OGEE_TYPES(OGEE_TYPED, log_softmax, along.length)
OGEE_TYPES(OGEE_TYPED, logsumexp, 1)
#undef OGEE_TYPED

// As ogee_attention. Empty spans are left out. The mask, of one type only, has one row or one for each query.
template <class Real>
struct basic_attention {
  Real scale = 1;
  std::span<const Real> mask{};
  std::span<const std::uint16_t> mask_f16{};
  std::span<const Real> slopes{};
  std::span<const Real> sinks{};
  std::size_t causal_limit = 0;
  std::span<const bf16> mask_bf16{};
};
using attention = basic_attention<float>;
using attention_f64 = basic_attention<double>;

namespace detail {

template <class Plain, class Real>
Plain plain_attention(const basic_attention<Real>& options, std::size_t heads, std::size_t queries, std::size_t keys) {
  const char* call = "attention_softmax";
  const auto per_head = [&](std::span<const Real> values) {
    check_lengths(call, values.empty() || values.size() == heads);
    return values.empty() ? nullptr : values.data();
  };
  Plain plain{options.scale,       nullptr, OGEE_F32, 0, per_head(options.slopes), per_head(options.sinks),
              options.causal_limit};
  const auto take_mask = [&](auto mask, ogee_type type) {
    if (!mask.empty()) {
      check_lengths(call, plain.mask == nullptr && (mask.size() == keys || mask.size() == queries * keys));
      plain.mask = mask.data();
      plain.mask_type = type;
      plain.mask_stride = mask.size() == keys ? 0 : keys;
    }
  };
  take_mask(options.mask, std::is_same_v<Real, float> ? OGEE_F32 : OGEE_F64);
  take_mask(options.mask_f16, OGEE_F16);
  take_mask(options.mask_bf16, OGEE_BF16);
  return plain;
}

}  // namespace detail

// softmax_step has a row for each maximum, and cross_entropy one for each class index.
#define OGEE_TYPED(type, T, Real, ...)                                                                                 \
  inline void attention_softmax(OGEE_IN(type) x, OGEE_OUT(type) y, std::size_t queries, std::size_t keys,              \
                                const basic_attention<Real>& options, accuracy tier = standard) {                      \
    const std::size_t heads = detail::outer_extent("attention_softmax", x.size(), {queries, keys});                    \
    detail::check_lengths("attention_softmax", y.size() == x.size());                                                  \
    const auto plain = detail::plain_attention<OGEE_ATTENTION_##Real>(options, heads, queries, keys);                  \
    detail::check("attention_softmax", ogee_attention_softmax_##type(detail::data(x), detail::data(y), heads, queries, \
                                                                     keys, &plain, tier));                             \
  }                                                                                                                    \
  inline void softmax_step(OGEE_IN(type) x, std::span<const Real> maxima, OGEE_OUT(type) y, std::span<Real> sums,      \
                           accuracy tier = standard) {                                                                 \
    const std::size_t cols = detail::outer_extent("softmax_step", x.size(), maxima.size());                            \
    detail::check_lengths("softmax_step", y.size() == x.size() && sums.size() == maxima.size());                       \
    detail::check("softmax_step", ogee_softmax_step_##type(detail::data(x), maxima.data(), detail::data(y),            \
                                                           sums.data(), sums.size(), cols, tier));                     \
  }                                                                                                                    \
  inline void cross_entropy(OGEE_IN(type) logits, std::span<const std::int64_t> classes, std::span<Real> losses,       \
                            OGEE_OUT(type) gradient, Real scale = 1, accuracy tier = standard) {                       \
    const std::size_t cols = detail::outer_extent("cross_entropy", logits.size(), classes.size());                     \
    detail::check_lengths("cross_entropy", gradient.size() == logits.size() && losses.size() == classes.size());       \
    detail::check("cross_entropy",                                                                                     \
                  ogee_cross_entropy_##type(detail::data(logits), classes.data(), losses.data(),                       \
                                            detail::data(gradient), losses.size(), cols, scale, tier));                \
  }
OGEE_TYPES(OGEE_TYPED, )
#undef OGEE_TYPED

}  // namespace ogee
