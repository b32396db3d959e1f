// height / (1 + e^z) with z = shift - rate x, and its derivative, in f32 for ordinary parameters.
#pragma once

#include "kernels/math/exp_product.hpp"
#include "kernels/math/far.hpp"
#include "kernels/math/wide_lanes.hpp"

namespace ogee::OGEE_BACKEND {

// The height and the rate are floats, but for a factor of 2.
class LogisticCurve {
 public:
  LogisticCurve(double height, double rate, double shift = 0)
      : ordinary_(is_ordinary(height) && is_ordinary(rate) && __builtin_fabs(shift) < 15),
        height_(static_cast<float>(height)),
        rate_(static_cast<float>(rate)),
        shift_(shift),
        steepness_(height * rate),
        log_steepness_(__builtin_log(__builtin_fabs(steepness_))),
        full_(static_cast<float>((shift + 20) / rate)),
        empty_(static_cast<float>((shift - 125) / rate)) {}

  // Sigmoid's quotient and its bound. Both sides are scaled, so e^z is finite wherever the result is not 0.
  // Other parameters go to the f64 formulas of `function`.
  template <class F, class V>
  [[nodiscard]] V standard(const F& function, const V& x) const {
    if (!ordinary_) [[unlikely]] {
      return wide::forward(function, x);
    }
    const V near = clamped(x, rate_ > 0 ? empty_ : full_, rate_ > 0 ? full_ : empty_);
    const auto [n, rest] = split_exp_product(near, V(-rate_), Offset(shift_));
    return unless_nan(x, height_ * 0x1p-64F / fma(power<-64>(n), rest, 0x1p-64F));
  }

  // dy / (E + 2/S + 1 / (S^2 E)) with S = |height rate| and E = e^|z| / S. No term cancels, and the last is
  // at most a quarter of the sum: under 4 ULP. Far out a large dy can still show, so f64 takes over.
  template <class F, class V>
  [[nodiscard]] V backward(const F& function, const V& x, const V& dy) const {
    const V z = fma(x, -rate_, static_cast<float>(shift_));
    const Offset above(shift_ - log_steepness_);
    const Offset below(-shift_ - log_steepness_);
    const auto negative = z < 0;
    const auto [n, rest] =
        split_exp_product(x, select(negative, V(rate_), V(-rate_)), select(negative, V(below.high), V(above.high)),
                          select(negative, V(below.low), V(above.low)));
    const V p = power(n);
    const V lesser = static_cast<float>(1 / (steepness_ * steepness_)) / (p * rest) +
                     static_cast<float>(2 / __builtin_fabs(steepness_));
    const V near = unless_nan(x, dy * (steepness_ < 0 ? -1.0F : 1.0F) / fma(p, rest, lesser));
    const auto limit = static_cast<float>(86 - __builtin_fabs(log_steepness_));
    return unless_beyond_or_extreme(ordinary_, limit, z, near, [&] { return wide::backward(function, x, dy); });
  }

 private:
  bool ordinary_;
  float height_;
  float rate_;
  double shift_;
  double steepness_;
  double log_steepness_;
  float full_;  // the x at which the curve has met its limits
  float empty_;
};

}  // namespace ogee::OGEE_BACKEND
