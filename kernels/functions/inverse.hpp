// logit and erfinv, which run to infinity at the ends of their domains.
#pragma once

#include "kernels/math/log.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/tables/erfinv.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct logit {
  static constexpr bool has_domain = true;

  // The lesser of x and 1 - x is exact, and logit is odd about 1/2.
  template <class V>
  static V standard(const V& x) {
    const V margin = at_most(x, 1 - x);
    return with_sign_of(x - 0.5F, within_domain(margin, log_of_ratio(margin, margin)));
  }

  // Three roundings. Arm's flush-to-zero would take x - x^2 to 0 at the least normal x.
  template <class V>
  static V backward(const V& x, const V& dy) {
    const V product = x * (1 - x);
    return dy / select(product < 0, V(std::numeric_limits<float>::quiet_NaN()), abs(product));
  }

  static constexpr bool plain_value() { return true; }
  static constexpr bool plain_slope() { return true; }

  template <class W>
  static W value(const W& x) {
    const W margin = at_most(x, 1 - x);
    return with_sign_of(x - 0.5, within_domain(margin, abs(wide::log1p(fma(margin, -2, 1) / margin))));
  }

  template <class W>
  static W slope(const W& x) {
    const W product = fma(-x, x, x);
    return within_domain(product, 1 / product);
  }
};

// erfinv(x) / x and erfinv'(x) (1 - x^2) are both gentle functions of w = -log(1 - x^2), which is under 16
// for every float. They pass on at most half of its relative error.
struct erfinv {
  static constexpr bool has_domain = true;

  template <class V>
  static V standard(const V& x) {
    const V margin = fma(-x, x, 1);
    return with_sign_of(x, within_domain(margin, x * of_margin(fitting(tables::erfinv_32, tables::erfinv_8), margin)));
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    const V margin = fma(-x, x, 1);
    return dy *
           within_domain(margin, of_margin(fitting(tables::erfinv_slope_32, tables::erfinv_slope_8), margin) / margin);
  }

  template <class W>
  static W value(const W& x) {
    const W margin = (1 - x) * (1 + x);
    return with_sign_of(x, within_domain(margin, abs(x * of_wide_margin(tables::erfinv_ratio, margin))));
  }

  template <class W>
  static W slope(const W& x) {
    const W margin = (1 - x) * (1 + x);
    return within_domain(margin, of_wide_margin(tables::erfinv_slope, margin) / margin);
  }

 private:
  // Doubles take w up to 36, which 1.25 - 20 / (w + 10) draws together about 0.
  template <class Table, class W>
  static W of_wide_margin(const Table& table, const W& margin) {
    const W minus_w = wide::plainly(margin, [](const auto& v) { return wide::log(v); });
    return polynomial(table, fma(1 / (minus_w - 10), 20, 1.25));
  }

  template <class Table, class V>
  OGEE_INLINE static V of_margin(const Table& table, const V& margin) {
    return piecewise(table, log_of_ratio(V(0), margin));
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
