// x F(x) and its derivative, with their limits at the infinities.
#pragma once

#include "kernels/math/wide.hpp"

namespace ogee::OGEE_BACKEND::wide {

template <class W>
W times_cdf(const W& x, const W& cdf) {
  return (is_rough<W> ? select(x < 0, finite(x), x) : x) * cdf;
}

// The derivative of x s(z), given z and x dz/dx.
template <class W>
W times_sigmoid_slope(const W& z, const W& x_times_dz) {
  const auto s = Sigmoids<W>::of(z);
  return s.rising * fma(finite(x_times_dz), s.falling, 1);
}

}  // namespace ogee::OGEE_BACKEND::wide
