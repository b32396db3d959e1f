// Logistic growth: K / (1 + q) with q = (K - P0)/P0 e^(-r x).
//
// From above the capacity q is negative, and the curve has a pole where r x < 0. There
// 1 + q = -expm1(w) with w = log((P0 - K)/P0) - r x, and the logarithm is kept in two parts.
#pragma once

#include "kernels/math/logistic.hpp"
#include "kernels/math/wide.hpp"

namespace ogee::OGEE_BACKEND::functions {

class logistic_growth {
 public:
  static constexpr size_t parameters = 3;

  logistic_growth(double capacity, double initial, double rate)
      : capacity_(capacity),
        rate_(rate),
        room_((capacity - initial) / initial),
        curve_(capacity, rate, __builtin_log(room_ > 0 ? room_ : 0)) {
    if (room_ < 0) {
      // A tiny share may equal r x exactly, so the rest of its series stays apart.
      const long double share = static_cast<long double>(capacity) / initial;
      const bool tiny = share < 0x1p-24L;
      const long double lead =
          tiny ? -share : -__builtin_log1pl(capacity / (static_cast<long double>(initial) - capacity));
      high_ = static_cast<double>(lead);
      low_ = static_cast<double>((lead - high_) - (tiny ? share * share * (0.5L + share / 3) : 0));
    }
  }

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return curve_.standard(*this, x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return curve_.backward(*this, x, dy);
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return capacity_ / (room_ < 0 ? -wide::expm1(exponent(x)) : 1 + q(x));
  }

  // K r q / (1 + q)^2, which is the same for q and 1/q.
  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    if (room_ < 0) {
      const wide::Exponential<W> e(-abs(wide::bounded(exponent(x))));
      const W gap = fma(e.power, e.excess(), e.power - 1);
      return fma(e.power, e.excess(), e.power) * (-capacity_ * rate_) / (gap * gap);
    }
    const W odds = clamped(q(x), room_ == 0 ? 0 : 0x1p-500, 0x1p500);
    return odds / ((1 + odds) * (1 + odds)) * (capacity_ * rate_);
  }

 private:
  template <class W>
  [[nodiscard]] W q(const W& x) const {
    return wide::exp(wide::product(-rate_, x)) * room_;
  }

  template <class W>
  [[nodiscard]] W exponent(const W& x) const {
    return (high_ - wide::product(rate_, x)) + low_;
  }

  double capacity_;
  double rate_;
  double room_;
  LogisticCurve curve_;
  double high_ = 0;
  double low_ = 0;
};

}  // namespace ogee::OGEE_BACKEND::functions
