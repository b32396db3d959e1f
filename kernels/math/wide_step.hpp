// x F(x) and its derivative, with their limits at the infinities.
#pragma once

#include "kernels/math/wide.hpp"

namespace ogee::OGEE_BACKEND::wide {

// x, as the factor of an F that is 0 at -inf.
template <class W>
W finite_below(const W& x) {
  return is_rough<W> ? select(x < 0, finite(x), x) : x;
}

// The derivative of x s(z), given z and x dz/dx.
template <class W>
W times_sigmoid_slope(const W& z, const W& x_times_dz) {
  const auto s = Sigmoids<W>::of(z);
  return s.rising * fma(finite(x_times_dz), s.falling, 1);
}

}  // namespace ogee::OGEE_BACKEND::wide
