#include "kernels/math/extended.hpp"

#include <cfloat>

#define OGEE_OPERATION [[gnu::noinline, gnu::flatten]]

namespace ogee::OGEE_BACKEND {
namespace {

using V = Extended::Lanes;
using Mantissa = Extended::Mantissa;

// Below every other, so that 0 vanishes from a sum.
constexpr double zero_exponent = -0x1p40;

}  // namespace

OGEE_OPERATION Extended::Extended(const Mantissa& mantissa, const V& power) {
  const auto infinite = abs(mantissa.high) > DBL_MAX;
  const V rest = where(abs(mantissa.low) <= DBL_MAX, mantissa.low);  // NaN after a division by 0
  const V sum = Mantissa(mantissa.high, rest).rounded();
  const V index = index_of_binade(abs(sum));
  const V scale = two_to_index(2 * exponent_rounder - index);
  high = select(infinite, with_sign_of(sum, V(1)), sum * scale);
  low = unless(infinite, (rest - (sum - mantissa.high)) * scale);
  exponent =
      select(infinite, V(infinite_exponent), select(sum == 0, V(zero_exponent), power + (index - exponent_rounder)));
}

// Scaled towards 1 first, so that subnormal and huge doubles normalise like any other.
OGEE_OPERATION Extended::Extended(const V& value)
    : Extended({value * select(abs(value) < 1, V(0x1p100), V(0x1p-100)), V(0)},
               select(abs(value) < 1, V(-100), V(100))) {}
OGEE_OPERATION Extended::Extended(double value) : Extended(V(value)) {}
OGEE_OPERATION Extended::Extended(const tables::Constant& value) : Extended({V(value.high), V(value.low)}, V(0)) {}

OGEE_OPERATION Mantissa Extended::over_two_to(const V& power) const {
  const V scale = two_to_index(clamped(exponent - power, -400, 400) + exponent_rounder);
  return {high * scale, low * scale};
}

OGEE_OPERATION Extended Extended::two_to(const V& index) { return {{V(1), V(0)}, index - exponent_rounder}; }

OGEE_OPERATION Extended Extended::polynomial(std::span<const double> highs, std::span<const double> lows) const {
  const Mantissa scaled = over_two_to(0);
  const Mantissa x(scaled.high, scaled.low);
  V leading = highs.back();
  V rest = 0;
  for (size_t k = highs.size() - 1; k > lows.size(); --k) {
    leading = fused(leading, x.high, highs[k - 1]);
  }
  for (size_t k = lows.size(); k > 0; --k) {
    const Mantissa sum = fma(Mantissa(leading, rest), x, Mantissa(V(highs[k - 1]), V(lows[k - 1])));
    leading = sum.high;
    rest = sum.low;
  }
  return {{leading, rest}, V(0)};
}

V lead(const Extended& x) { return x.over_two_to(0).high; }
OGEE_OPERATION V binade(const Extended& x) { return x.exponent + exponent_rounder; }

OGEE_OPERATION Extended reduced(const Extended& x, const V& n, const tables::Constant& step) {
  return select(n == 0, x, {reduced(x.over_two_to(0), n, step), V(0)});
}

OGEE_OPERATION Extended operator-(const Extended& a) {
  Extended result = a;
  result.high = -a.high;
  result.low = -a.low;
  return result;
}

OGEE_OPERATION Extended operator+(const Extended& a, const Extended& b) {
  const V power = at_least(a.exponent, b.exponent);
  return {a.over_two_to(power) + b.over_two_to(power), power};
}

OGEE_OPERATION Extended operator-(const Extended& a, const Extended& b) { return a + -b; }

OGEE_OPERATION Extended operator*(const Extended& a, const Extended& b) {
  return {a.mantissa() * b.mantissa(), a.exponent + b.exponent};
}

// With a true division, so that a quotient that fits a double is exact.
OGEE_OPERATION Extended operator/(const Extended& a, const Extended& b) {
  const V quotient = a.high / b.high;
  return {{quotient, Mantissa::remainder(a.mantissa(), b.mantissa(), quotient) / b.high}, a.exponent - b.exponent};
}

OGEE_OPERATION Extended fma(const Extended& a, const Extended& b, const Extended& c) { return a * b + c; }

OGEE_OPERATION Extended sqrt(const Extended& x) {
  const V half = fma(x.exponent, 0.5, 0x1.8p52) - 0x1.8p52;
  return {sqrt(x.over_two_to(half + half)), half};
}

OGEE_OPERATION Extended::Test operator<(const Extended& a, const Extended& b) { return (a - b).high < 0; }
OGEE_OPERATION Extended::Test operator>(const Extended& a, const Extended& b) { return b < a; }
OGEE_OPERATION Extended::Test operator==(const Extended& a, const Extended& b) { return (a - b).high == 0; }

OGEE_OPERATION Extended select(const Extended::Test& test, const Extended& yes, const Extended& no) {
  Extended result = no;
  result.high = select(test, yes.high, no.high);
  result.low = select(test, yes.low, no.low);
  result.exponent = select(test, yes.exponent, no.exponent);
  return result;
}

OGEE_OPERATION Extended at_least(const Extended& x, const Extended& lo) { return select(x < lo, lo, x); }
OGEE_OPERATION Extended at_most(const Extended& x, const Extended& hi) { return select(hi < x, hi, x); }
OGEE_OPERATION Extended clamped(const Extended& x, const Extended& lo, const Extended& hi) {
  return at_most(at_least(x, lo), hi);
}

OGEE_OPERATION Extended abs(const Extended& x) { return select(with_sign_of(x.high, V(1)) < 0, -x, x); }
OGEE_OPERATION Extended with_sign_of(const Extended& x, const Extended& magnitude) {
  return select(with_sign_of(x.high, V(1)) < 0, -magnitude, magnitude);
}

}  // namespace ogee::OGEE_BACKEND
