// Core functions with a parameter more or a sign changed. Usual parameters go to the core's kernels.
#pragma once

#include "kernels/functions/elu.hpp"
#include "kernels/functions/sigmoid.hpp"
#include "kernels/functions/softplus.hpp"
#include "kernels/math/exp_product.hpp"
#include "kernels/math/wide.hpp"
#include "kernels/math/wide_lanes.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct swish {
  double beta;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return is(beta, 1) ? silu::standard(x) : any_beta(x);
  }

  template <class V>
  [[nodiscard]] V fast(const V& x) const {
    return is(beta, 1) ? silu::fast(x) : any_beta(x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return is(beta, 1) ? silu::backward(x, dy) : wide::backward(*this, x, dy);
  }

  template <class V>
    requires(native::table_size < 32)
  static Row<V> prepare_backward(const V& x) {
    return silu::prepare_backward(x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy, const Row<V>& row) const {
    return is(beta, 1) ? silu::backward(x, dy, row) : wide::backward(*this, x, dy);
  }

  template <class V>
  [[nodiscard]] V backward_fast(const V& x, const V& dy) const {
    return is(beta, 1) ? silu::backward_fast(x, dy) : wide::backward(*this, x, dy);
  }

  [[nodiscard]] bool plain_value() const { return beta == 1; }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return wide::sigmoid(wide::product(beta, x), wide::finite(x));
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const W z = wide::product(beta, x);
    return wide::times_sigmoid_slope(z, z);
  }

 private:
  // SiLU's quotient, with its bound.
  template <class V>
  [[nodiscard]] V any_beta(const V& x) const {
    if (beta == 0) {
      return x * 0.5F;
    }
    const auto [n, rest] = split_exp_product(x, V::rounded(-beta), Offset(0));
    return unless_beyond(86, x * V::rounded(beta), unless_nan(x, x / fma(power(n), rest, 1)),
                         [&] { return wide::forward(*this, x); });
  }
};

struct celu {
  double alpha;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return is(alpha, 1) ? elu{1}.standard(x) : wide::forward(*this, x);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return is(alpha, 1) ? elu{1}.backward(x, dy) : wide::backward(*this, x, dy);
  }

  [[nodiscard]] bool plain_value() const { return alpha == 1; }
  [[nodiscard]] bool plain_slope() const { return alpha == 1; }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    return select(x < 0, wide::expm1(x * (1 / W(alpha))) * alpha, x);
  }

  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    return wide::exp(at_most(x, 0) * (1 / W(alpha)));
  }
};

// -softplus(-x). Without abs, g++ folds the negation into some copies of a fused multiply-add, and their
// zeros then differ in sign.
struct log_sigmoid {
  template <class V>
  static V prepare(const V& x) {
    return softplus::prepare(x);
  }

  template <class V>
  static V standard(const V& x, const V& e) {
    return -abs(softplus{1}.standard(-x, e));
  }

  template <class V>
  static V standard(const V& x) {
    return standard(x, prepare(x));
  }

  template <class V>
  static V fast(const V& x) {
    return -abs(softplus{1}.fast(-x));
  }

  template <class V>
  static V backward(const V& x, const V& dy) {
    return unless_nan(x, softplus{1}.backward(-x, dy));
  }

  static constexpr bool plain_value() { return true; }
  static constexpr bool plain_slope() { return true; }

  template <class W>
  static W value(const W& x) {
    return -wide::softplus(-x);
  }

  template <class W>
  static W slope(const W& x) {
    return wide::sigmoid(-x);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
