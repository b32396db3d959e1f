// ELU and SELU. Both tiers hold the relative error of e^x - 1, so the bounds do not depend on alpha.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/tables/elu.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct elu {
  float alpha;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return finish(x, exp_minus_1(at_least(x, -20), false));
  }

  template <class V>
  [[nodiscard]] V fast(const V& x) const {
    const auto& fall = fitting(tables::elu_fast_32, tables::elu_fast_8);
    return finish(x, piecewise(fall, abs_up_to(x, fall.grid.limit)));
  }

 private:
  template <class V>
  [[nodiscard]] V finish(const V& x, V below) const {
    if (alpha != 1) [[unlikely]] {
      below = below * alpha;
    }
    return select(x < 0, below, x);
  }
};

struct selu {
  template <class V>
  static V standard(const V& x) {
    return select(x < 0, below.standard(x), x * lambda);
  }

  template <class V>
  static V fast(const V& x) {
    return select(x < 0, below.fast(x), x * lambda);
  }

 private:
  static constexpr float lambda = 1.0507009873554804934F;
  static constexpr elu below{static_cast<float>(1.0507009873554804934 * 1.6732632423543772848)};
};

}  // namespace ogee::OGEE_BACKEND::functions
