// softplus(x) = relu(x) + log(1 + e) with e = e^-|x|, which cannot overflow and has no threshold.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/tables/softplus.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct softplus {
  float beta;

  template <class V>
  static V prepare(const V& x) {
    const auto [n, rest] = split_exp(abs_up_to(x, 110), -1, 0x1p-64F);
    return power<64>(n) * rest;
  }

  // log(1 + e) = e + e^2 g(e), with g between -1/2 and -0.3. The error is that of exp and one rounding.
  template <class V>
  [[nodiscard]] V standard(const V& x, const V& e) const {
    if (beta != 1) [[unlikely]] {
      return any_beta(x);
    }
    return fma(e * e, piecewise(fitting(tables::log1p_curve_32, tables::log1p_curve_8), e), e + at_least(x, 0));
  }

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return standard(x, prepare(x));
  }

  template <class V>
  [[nodiscard]] V fast(const V& x) const {
    if (beta != 1) [[unlikely]] {
      return any_beta(x);
    }
    const auto& bump = fitting(tables::softplus_fast_32, tables::softplus_fast_8);
    return at_least(x, 0) + piecewise(bump, abs_up_to(x, bump.grid.limit));
  }

 private:
  template <class V>
  [[nodiscard]] V any_beta(const V& x) const {
    const auto z = widen(x) * static_cast<double>(beta);
    return narrow((at_least(z, 0) + wide::log1p(wide::exp(-abs(z)))) * (1 / static_cast<double>(beta)));
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
