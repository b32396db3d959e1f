// ELU and SELU. Below 0 both are a multiple of rise(t) = 1 - e^-t with t = -x. Both tiers hold its
// relative error, so the bounds do not depend on alpha.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/tables/elu.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct elu {
  float alpha;

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    if constexpr (native::table_size == 32) {
      return from_rise(tables::rise_32, x);
    } else {
      return select(x < 0, exp_minus_1(at_least(x, -20), false) * alpha, x);
    }
  }

  template <class V>
  [[nodiscard]] V fast(const V& x) const {
    return from_rise(fitting(tables::rise_fast_32, tables::rise_fast_8), x);
  }

 private:
  template <class V, class Table>
  [[nodiscard]] V from_rise(const Table& rise, const V& x) const {
    return select(x < 0, piecewise(rise, abs_up_to(x, rise.grid.limit)) * -alpha, x);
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
