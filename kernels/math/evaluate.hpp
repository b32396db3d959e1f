// From a function's value or slope formula to f64 results, over the whole domain.
//
// A formula in Plain or Twofold is trusted where its parameters are moderate, 2^-383 <= |x| < 2^129 and
// 2^-800 <= |result| < 2^224: there nothing that matters has overflowed or underflowed on the way. One test on the
// exponent bits covers a whole vector. Other lanes take the same formula in Extended, and each lane chooses for
// itself, so neighbours never matter.
#pragma once

#include <cfloat>

#include "kernels/backend/kernels.hpp"
#include "kernels/math/extended.hpp"

namespace ogee::OGEE_BACKEND {

struct Formula {
  Extended (*extended)(const Extended& x, const Parameters& parameters);
  const Parameters& parameters;
  bool moderate;         // whether the parameters are
  bool underflows_at_0;  // whether a result of 0 at x = 0 may be an underflow
  bool takes_limits;     // whether 0 times an infinite factor is 0, and not NaN
  bool has_domain;       // whether NaN only ever means that x lies outside it

  // Bits that are all clear where x and the formula's result in a Precise number are in range.
  template <class V>
  static typename V::Bits doubts(const V& x, const V& near) {
    const auto outside = [](const V& v, std::uint64_t least_exponent, std::uint64_t binades) {
      return (v.bits() - (least_exponent << 52U)) & ((2048 - binades) << 52U);
    };
    return outside(x, 1023 - 383, 512) | outside(near, 1023 - 800, 1024);
  }

  // That result times up to two factors.
  template <class V, class... Factor>
  [[nodiscard]] V finish(const V& x, const V& near, const Factor&... factors) const {
    const auto doubt = fold(doubts(x, near), [](const auto& a, const auto& b) { return a | b; });
    const V product = (V(1) * ... * factors);
    if (moderate && !native::any(native::reinterpret<Register<double>>(doubt) > Register<double>(0)) &&
        (sizeof...(Factor) < 2 || !any(!(abs(product) <= DBL_MAX)))) [[likely]] {
      return near * product;
    }
    alignas(V) double rows[2 + sizeof...(Factor)][V::lanes];
    size_t row = 0;
    near.store(rows[row++]);
    x.store(rows[row++]);
    (factors.store(rows[row++]), ...);
    mend(rows[0], V::lanes, sizeof...(Factor));
    return V::load(rows[0]);
  }

  // Every lane by way of Extended, rounded to odd.
  ogee_status to_odd(const double* x, double* y, size_t n) const;

 private:
  // `rows` holds n values each of the result, x and the factors. The first row gets the product.
  void mend(double* rows, size_t n, size_t factors) const;
};

}  // namespace ogee::OGEE_BACKEND
