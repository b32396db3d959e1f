// The algebraic sigmoids: x / (|x|^p + scale^p)^(1/p).
#pragma once

#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"

namespace ogee::OGEE_BACKEND::functions {

// The sum rounds once and each quotient once. Past 2^60 the value is 1.
struct softsign {
  template <class V>
  static V standard(const V& x) {
    const V near = clamped(x, -0x1p60F, 0x1p60F);
    return near / (abs(near) + 1);
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    const V d = abs(x) + 1;
    return dy / d / d;
  }

  static constexpr bool plain_value() { return true; }

  template <class W>
  static W value(const W& x) {
    return x / (abs(x) + 1);
  }

  template <class W>
  static W slope(const W& x) {
    const W d = abs(x) + 1;
    return 1 / (d * d);
  }
};

// In general it goes by logarithms, so no power overflows: with z = p log(|x| / scale), the size of the value is
// min(|x| / scale, 1) e^(-log(1 + e^-|z|) / p), and the slope e^(-softplus(z) (1 + 1/p)) / scale.
// The power p is Multiple k.
template <int Multiple>
struct Algebraic {
  double scale;
  double k;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    if (has_power(1) && scale == 1) {
      return softsign::standard(x);
    }
    if (has_power(2) && scale > 0x1p-30 && scale < 0x1p30) {
      const V near = clamped(x, -0x1p60F, 0x1p60F);
      return near / sqrt(fma(near, near, V::rounded(scale * scale)));
    }
    return wide::forward(*this, x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return has_power(1) && scale == 1 ? softsign::backward(x, dy) : wide::inline_backward(*this, x, dy);
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    if (!wide::is_rough<W> && has_power(1)) {
      return x / (abs(x) + scale);
    }
    if (!wide::is_rough<W> && has_power(2)) {
      return x / sqrt(fma(x, x, W(scale) * scale));
    }
    const W p = W(k) * Multiple;
    return clamped(x, -scale, scale) / scale * wide::exp(excess(log_of_power(x, p)) * (-1 / p));
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    if (has_power(2)) {
      const W floor = W(scale) * scale;
      const W square = fma(x, x, floor);
      return floor / (square * sqrt(square));
    }
    const W p = W(k) * Multiple;
    const W z = log_of_power(x, p);
    return wide::exp(wide::bounded((at_least(z, 0) + excess(z)) * (-1 - 1 / p))) * (1 / W(scale));
  }

 private:
  [[nodiscard]] bool has_power(double p) const { return is(k, p / Multiple); }

  // z. A large power magnifies the error of the logarithm near 0, so that comes from |x| - scale.
  template <class W>
  [[nodiscard]] W log_of_power(const W& x, const W& power) const {
    const W t = abs(x);
    const W gap = t - scale;
    const W size = abs(wide::log1p(abs(gap) / at_most(t, scale)));
    return with_sign_of(gap, select((t == 0) | (t == wide::infinity), W(wide::infinity), size)) * power;
  }

  template <class W>
  static W excess(const W& z) {
    return wide::log1p_of_fraction(wide::precise_decay(z));
  }
};

struct algebraic_sigmoid : Algebraic<1> {
  static constexpr size_t parameters = 1;
  explicit algebraic_sigmoid(double power) : Algebraic{1, power} {}
};

using smooth_sign_root = Algebraic<2>;

}  // namespace ogee::OGEE_BACKEND::functions
