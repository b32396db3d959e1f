// A Twofold with an exponent of its own, in which no formula overflows or underflows. It serves the lanes that
// kernels/math/precise.hpp cannot, some fifty times more slowly, so its operations stay out of line.
//
// An infinity is a number far past every double, which gives formulas their limits with no special cases.
#pragma once

#include <span>

#include "kernels/math/precise.hpp"

namespace ogee::OGEE_BACKEND {

class Extended {
 public:
  using Lanes = Doubles<register_lanes<float>>;
  using Test = Lanes::Test;
  using Mantissa = Twofold<Lanes>;
  static constexpr Grade grade = Grade::extended;
  static constexpr double infinite_exponent = 0x1p16;

  Lanes high;  // 0, NaN, or of a size in [1, 2)
  Lanes low;
  Lanes exponent;

  // NOLINTBEGIN(google-explicit-constructor): constants read as they do in the formulas.
  Extended(double value);
  Extended(const tables::Constant& value);
  // NOLINTEND(google-explicit-constructor)
  explicit Extended(const Lanes& value);
  Extended(const Mantissa& mantissa, const Lanes& power);

  [[nodiscard]] Mantissa mantissa() const { return {high, low}; }
  // Sizes stop at 2^-400 and 2^400, so a tiny term keeps its sign.
  [[nodiscard]] Mantissa over_two_to(const Lanes& power) const;

  static Extended two_to(const Lanes& index);
  [[nodiscard]] Extended polynomial(std::span<const double> highs, std::span<const double> lows) const;
};

// As for Precise.
Extended::Lanes lead(const Extended& x);
Extended::Lanes binade(const Extended& x);
Extended reduced(const Extended& x, const Extended::Lanes& n, const tables::Constant& step);
Extended operator-(const Extended& a);
Extended operator+(const Extended& a, const Extended& b);
Extended operator-(const Extended& a, const Extended& b);
Extended operator*(const Extended& a, const Extended& b);
Extended operator/(const Extended& a, const Extended& b);
Extended fma(const Extended& a, const Extended& b, const Extended& c);
Extended sqrt(const Extended& x);
Extended::Test operator<(const Extended& a, const Extended& b);
Extended::Test operator>(const Extended& a, const Extended& b);
Extended::Test operator==(const Extended& a, const Extended& b);
Extended select(const Extended::Test& test, const Extended& yes, const Extended& no);
Extended at_least(const Extended& x, const Extended& lo);
Extended at_most(const Extended& x, const Extended& hi);
Extended clamped(const Extended& x, const Extended& lo, const Extended& hi);
Extended abs(const Extended& x);
Extended with_sign_of(const Extended& x, const Extended& magnitude);

template <size_t Count, size_t Twofold>
Extended polynomial(const tables::Series<Count, Twofold>& series, const Extended& x) {
  return x.polynomial(series.high, series.low);
}

}  // namespace ogee::OGEE_BACKEND
