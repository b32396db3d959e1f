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
};

// In general it goes by logarithms, so no power overflows: with r = log(|x| / scale), the size of the
// value is e^(-softplus(-p r) / p), and the slope e^(-softplus(p r) (1 + 1/p)) / scale.
struct Algebraic {
  double scale;
  double p;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    if (p == 1 && scale == 1) {
      return softsign::standard(x);
    }
    if (p == 2 && scale > 0x1p-30 && scale < 0x1p30) {
      const V near = clamped(x, -0x1p60F, 0x1p60F);
      return near / sqrt(fma(near, near, static_cast<float>(scale * scale)));
    }
    return wide::forward(*this, x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return p == 1 && scale == 1 ? softsign::backward(x, dy) : wide::backward(*this, x, dy);
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return with_sign_of(x, wide::exp(softplus_of_log(x, -p) * (-1 / p)));
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    if (p == 2) {
      const W square = fma(x, x, scale * scale);
      return scale * scale / (square * sqrt(square));
    }
    return wide::exp(at_least(softplus_of_log(x, p) * (-1 - 1 / p), -500)) * (1 / scale);
  }

 private:
  // softplus(power r). A large power magnifies the error of r near 0, so r comes from |x| - scale.
  template <class W>
  [[nodiscard]] W softplus_of_log(const W& x, double power) const {
    const W t = abs(x);
    const W excess = abs(t - scale) / at_most(t, scale);
    const W r = with_sign_of(t - scale, select(excess == wide::infinity, excess, abs(wide::log1p(excess))));
    return at_least(r * power, 0) + wide::log1p_of_fraction(wide::precise_exp(abs(r) * -p));
  }
};

struct algebraic_sigmoid : Algebraic {
  static constexpr size_t parameters = 1;
  explicit algebraic_sigmoid(double k) : Algebraic{1, k} {}
};

struct smooth_sign_root : Algebraic {
  static constexpr size_t parameters = 2;
  smooth_sign_root(double eps, double k) : Algebraic{eps, 2 * k} {}
};

}  // namespace ogee::OGEE_BACKEND::functions
