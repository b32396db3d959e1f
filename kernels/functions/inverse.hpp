// logit and erfinv, which run to infinity at the ends of their domains.
#pragma once

#include "kernels/math/log.hpp"
#include "kernels/tables/erfinv.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct logit {
  // The lesser of x and 1 - x is exact, and logit is odd about 1/2.
  template <class V>
  static V standard(const V& x) {
    const V margin = at_most(x, 1 - x);
    return with_sign_of(x - 0.5F, within_domain(margin, log_of_ratio(margin, margin)));
  }

  // Two roundings.
  template <class V>
  static V backward(const V& x, const V& dy) {
    const V product = fma(-x, x, x);
    return dy / select(product < 0, V(std::numeric_limits<float>::quiet_NaN()), abs(product));
  }
};

// erfinv(x) / x and erfinv'(x) (1 - x^2) are both gentle functions of w = -log(1 - x^2), which is under 16
// for every float. They pass on at most half of its relative error.
struct erfinv {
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

 private:
  template <class Table, class V>
  OGEE_INLINE static V of_margin(const Table& table, const V& margin) {
    return piecewise(table, log_of_ratio(V(0), margin));
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
