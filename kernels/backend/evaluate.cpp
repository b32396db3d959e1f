#include "kernels/math/evaluate.hpp"

#include <limits>

#include "kernels/loops/map_blocks.hpp"
#include "kernels/math/product.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

using V = Extended::Lanes;

// One NaN for all back ends.
V rounded(const V& mantissa, const V& exponent) {
  const V result = times_two_to(mantissa, clamped(exponent, -1100, 1100));
  return select(is_number(result), result, V(std::numeric_limits<double>::quiet_NaN()));
}

V times(const Formula& formula, const V& a, const V& b) {
  return formula.takes_limits ? limit_of_product(a, b) : a * b;
}

[[gnu::noinline, gnu::flatten]] V far(const Formula& formula, const V& x, const V& first, const V& second) {
  const Extended result = formula.extended(Extended(x), formula.parameters);
  // Whatever has decayed by an infinite x has reached 0.
  const auto vanished = (abs(x) > DBL_MAX) & (result.exponent < -Extended::infinite_exponent / 2);
  V mantissa = select(is_number(x), select(vanished, result.high * 0, result.high), x);
  const auto pole = (result.exponent == Extended::infinite_exponent) & (abs(result.high) == 1) & (result.low == 0);
  mantissa = select(pole, mantissa * std::numeric_limits<double>::infinity(), mantissa);
  V exponent = result.exponent;
#pragma GCC unroll 1
  for (const V* factor : {&first, &second}) {
    const Extended split(*factor);
    mantissa = times(formula, mantissa, select(abs(*factor) > DBL_MAX, *factor, split.high));
    exponent = exponent + split.exponent;
  }
  return rounded(mantissa, exponent);
}

}  // namespace

[[gnu::flatten]] void Formula::mend(double* rows, size_t n, size_t factors) const {
  const auto clear = [](const V::Bits& bits) { return V::from_bits(bits) == 0; };
  for (double* at = rows; at < rows + n; at += V::lanes) {
    const V near = V::load(at);
    const V x = V::load(at + n);
    const V first = factors > 0 ? V::load(at + 2 * n) : 1;
    const V second = factors > 1 ? V::load(at + 3 * n) : 1;
    const V product = first * second;
    const auto at_zero = (x == 0) & (clear(doubts(V(1), near)) | (near == (underflows_at_0 ? 1 : 0)));
    // No finite float can make a result below the range show.
    const auto unseen = clear(doubts(x, V(1))) & (abs(near) < (parameters.narrow ? 1 : 0)) & (abs(product) <= DBL_MAX);
    const auto outside_domain = (!is_number(near)) & clear(doubts(x, V(1))) & (V(has_domain ? 1 : 0) > 0);
    const auto in_range =
        ((clear(doubts(x, near)) | at_zero) & ((abs(product) <= DBL_MAX) | (second == 1))) | unseen | outside_domain;
    const V result = times(*this, near, product);
    if (moderate && !any(!in_range)) {
      result.store(at);
    } else {
      const V exact = far(*this, x, first, second);
      (moderate ? select(in_range, result, exact) : exact).store(at);
    }
  }
}

[[gnu::flatten]] ogee_status Formula::to_odd(const double* x, double* y, size_t n) const {
  const auto f = [this](const V& v) {
    const Extended result = extended(Extended(v), parameters);
    const auto inward = (result.high.bits() ^ result.low.bits()) >> 63;
    return rounded(select(result.low == 0, result.high, V::from_bits((result.high.bits() - inward) | 1)),
                   result.exponent);
  };
  map_blocks<V>(f, y, n, x);
  return OGEE_OK;
}

}  // namespace ogee::OGEE_BACKEND
