// The logistic curve with other rates, heights and powers.
#pragma once

#include "kernels/math/logistic.hpp"
#include "kernels/math/wide.hpp"

namespace ogee::OGEE_BACKEND::functions {

// s(Multiple k x)
template <int Multiple>
struct Logistic {
  static constexpr size_t parameters = 1;
  double k;
  LogisticCurve curve{1, Multiple* k};

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return curve.standard(*this, x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return curve.backward(*this, x, dy);
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return wide::sigmoid(wide::finite(x) * rate<W>());
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    return wide::sigmoid_slope(wide::bounded(wide::finite(x) * rate<W>())) * rate<W>();
  }

 private:
  template <class W>
  [[nodiscard]] W rate() const {
    return Multiple == 1 ? W(k) : W(k) * Multiple;
  }
};

using logistic = Logistic<1>;
using smooth_heaviside = Logistic<2>;

struct scaled_tanh {
  static constexpr size_t parameters = 2;
  double a;
  double k;
  LogisticCurve raised{2.0 * a, 2.0 * k};  // the function plus a

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return raised.backward(*this, x, dy);
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return wide::tanh(wide::product(k, x)) * a;
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    return wide::sigmoid_slope(wide::bounded(2 * wide::product(k, x))) * (4 * W(a) * k);
  }
};

// e^(-alpha log(1 + e^-x)). The outer exponent may be in the hundreds, which magnifies the inner error.
struct generalized_logistic {
  double alpha;

  [[nodiscard]] bool underflows_at_0() const { return alpha > 700; }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return from(x, wide::precise_decay(x));
  }

  // alpha s(x)^alpha s(-x)
  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const W e = wide::precise_decay(x);
    return wide::never_vanishing(from(x, e) * (select(x < 0, W(1), e) / (1 + e))) * alpha;
  }

 private:
  template <class W>
  [[nodiscard]] W from(const W& x, const W& e) const {
    return wide::exp((at_most(x, 0) - wide::log1p_of_fraction(e)) * alpha);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
