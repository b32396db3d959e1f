// erf, straight from a table. The first piece has no constant term, so tiny inputs keep their relative
// accuracy, and the last rises to exactly 1.
#pragma once

#include "kernels/math/polynomial.hpp"
#include "kernels/tables/erf.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct erf {
  template <class V>
  static V standard(const V& x) {
    return odd_piecewise(fitting(tables::erf_32, tables::erf_8), x);
  }

  template <class V>
  static V fast(const V& x) {
    return odd_piecewise(fitting(tables::erf_fast_32, tables::erf_fast_8), x);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
