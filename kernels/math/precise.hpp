// The two kinds of number that f64 kernels usually compute in. Both give the same bits on every back end.
//
// Plain is f64 with a fused multiply-add, though it may bring a second double as far as an exponential. Twofold also
// carries each operation's rounding error in a second double, so a formula's only errors are those of its polynomials.
// Neither survives overflow or underflow, nor is Twofold renormalised after a sum that cancels:
// kernels/math/evaluate.hpp sends such lanes to kernels/math/extended.hpp.
#pragma once

#include "kernels/math/polynomial.hpp"

namespace ogee::OGEE_BACKEND {

// How well a kind of number computes. Bare f64 lanes are rough, and serve f32 kernels.
enum class Grade : std::uint8_t { rough, plain, twofold, extended };

template <class W>
constexpr Grade grade = [] {
  if constexpr (requires { W::grade; }) {
    return W::grade;
  } else {
    return Grade::rough;
  }
}();

// Adding this to a small whole number leaves it in the low bits as a biased exponent.
constexpr double exponent_rounder = 0x1.8p52 + 1023;

template <class V>
V two_to_index(const V& index) {
  return V::from_bits(index.bits() << 52);
}

// floor(log2 x) + exponent_rounder, for a positive and normal x.
template <class V>
V index_of_binade(const V& x) {
  return V::from_bits((x.bits() >> 52) | V(0x1.8p52).bits());
}

// x 2^n, rounded once, for x near 1 and a whole n within 1100 of 0.
template <class V>
V times_two_to(const V& x, const V& n) {
  if constexpr (native::has_scale) {
    return scaled(x, n);
  } else {
    const V half = fma(n, 0.5, exponent_rounder);
    return tiny_product(x * two_to_index(half), two_to_index((n - (half - exponent_rounder)) + exponent_rounder));
  }
}

template <class V, bool Carries>
struct Precise {
  using Lanes = V;
  using Test = typename V::Test;
  static constexpr Grade grade = Carries ? Grade::twofold : Grade::plain;

  V high;
  V low = 0.0;
  bool has_low = false;  // A constant once inlined, which drops the work for exact operands.

  // NOLINTBEGIN(google-explicit-constructor): constants read as they do in the formulas.
  Precise(double value) : high(value) {}
  Precise(const tables::Constant& value) : high(value.high), low(value.low), has_low(Carries && value.low != 0) {}
  // NOLINTEND(google-explicit-constructor)
  explicit Precise(const V& value) : high(value) {}
  Precise(const V& leading, const V& rest, bool has_rest = Carries) : high(leading), low(rest), has_low(has_rest) {}

  static Precise two_to(const V& index) { return Precise(two_to_index(index)); }
  friend V lead(const Precise& x) { return x.high; }
  friend V binade(const Precise& x) { return index_of_binade(x.high); }

  // Subtracting the low part keeps the sign of a zero.
  [[nodiscard]] V rounded() const { return has_low ? high - (0 - low) : high; }

  // x - n step, where the first product cancels without rounding.
  friend Precise reduced(const Precise& x, const V& n, const tables::Constant& step) {
    const V rest = fused(n, -step.high, x.high);
    if constexpr (Carries) {
      const V tail = fused(n, -step.low, x.low_or_0());
      const V sum = rest + tail;
      return {sum, tail - (sum - rest)};
    } else {
      return Precise(x.has_low ? rest + fused(n, -step.low, x.low) : fused(n, -step.low, rest));
    }
  }

  friend Precise operator-(const Precise& a) { return {-a.high, -a.low, a.has_low}; }
  friend Precise operator-(const Precise& a, const Precise& b) { return a + -b; }

  friend Precise operator+(const Precise& a, const Precise& b) {
    const V sum = a.high + b.high;
    const V taken = sum - a.high;
    const V error = (a.high - (sum - taken)) + (b.high - taken);
    if (a.has_low && b.has_low) {
      return {sum, error + (a.low + b.low)};
    }
    return {sum, a.has_low || b.has_low ? error + (a.has_low ? a.low : b.low) : error};
  }

  friend Precise operator*(const Precise& a, const Precise& b) {
    const V product = a.high * b.high;
    return {product, cross_terms(a, b, fused(a.high, b.high, -product))};
  }

  // a - quotient b
  static V remainder(const Precise& a, const Precise& b, const V& quotient) {
    V rest = fused(-quotient, b.high, a.high);
    rest = a.has_low ? rest + a.low : rest;
    return b.has_low ? fused(-quotient, b.low, rest) : rest;
  }

  friend Precise operator/(const Precise& a, const Precise& b) {
    if constexpr (Carries) {
      const V inverse = 1 / b.high;
      const V quotient = a.high * inverse;
      return {quotient, remainder(a, b, quotient) * inverse};
    } else {
      return Precise(a.high / b.high);
    }
  }

  friend Precise fma(const Precise& a, const Precise& b, const Precise& c) {
    return Carries ? a * b + c : Precise(fused(a.high, b.high, c.high));
  }

  friend Precise sqrt(const Precise& x) {
    const V root = sqrt(x.high);
    return {root, remainder(x, Precise(root), root) / (root + root)};
  }

  friend Test operator<(const Precise& a, const Precise& b) { return a.high < b.high; }
  friend Test operator>(const Precise& a, const Precise& b) { return b < a; }
  friend Test operator==(const Precise& a, const Precise& b) { return a.high == b.high; }

  friend Precise select(const Test& test, const Precise& yes, const Precise& no) {
    return {select(test, yes.high, no.high), select(test, yes.low_or_0(), no.low_or_0()), yes.has_low || no.has_low};
  }
  friend Precise at_least(const Precise& x, const Precise& lo) {
    return x.or_else(x < lo, lo, at_least(x.high, lo.high));
  }
  friend Precise at_most(const Precise& x, const Precise& hi) {
    return x.or_else(x > hi, hi, at_most(x.high, hi.high));
  }
  friend Precise clamped(const Precise& x, const Precise& lo, const Precise& hi) {
    return at_most(at_least(x, lo), hi);
  }

  friend Precise abs(const Precise& x) { return {abs(x.high), signed_by(x.high, x.low), x.has_low}; }
  friend Precise with_sign_of(const Precise& x, const Precise& magnitude) {
    return {with_sign_of(x.high, magnitude.high), signed_by(x.high, magnitude.low), magnitude.has_low};
  }

  friend Precise times_power_of_two(const Precise& x, const Precise& power) {
    return {x.high * power.high, x.low * power.high, x.has_low};
  }

  // The high terms, whose roundings matter least, go in several chains.
  template <size_t Count, size_t Twofold>
  friend Precise polynomial(const tables::Series<Count, Twofold>& series, const Precise& x) {
    constexpr size_t careful = Carries ? Twofold : 0;
    constexpr size_t serial = careful < 2 ? 2 : careful;
    Precise sum(in_chains<serial, 1, (Count - serial) / 7 + 1>(series.high, x.high));
#pragma GCC unroll 32
    for (size_t step = 1; step <= serial; ++step) {
      const size_t k = serial - step;
      if (k >= careful) {
        sum.high = fused(sum.high, x.high, series.high[k]);
      } else if (const Precise c = tables::Constant{series.high[k], series.low[k]}; careful > 3) {
        sum = fma(sum, x, c);
      } else {
        sum = small_fma(sum, x, c);
      }
    }
    return sum;
  }

 private:
  // The sum of coefficients[First + k Step] x^k, in about as many chains as asked.
  template <size_t First, size_t Step, size_t Chains, size_t Count>
  static V in_chains(const std::array<double, Count>& coefficients, const V& x) {
    if constexpr (Chains > 1) {
      const V square = x * x;
      return fused(in_chains<First + Step, 2 * Step, (Chains + 1) / 2>(coefficients, square), x,
                   in_chains<First, 2 * Step, (Chains + 1) / 2>(coefficients, square));
    } else if constexpr (First + Step < Count) {
      return fused(in_chains<First + Step, Step, 1>(coefficients, x), x, coefficients[First]);
    } else {
      return coefficients[First];
    }
  }

  // a b + c, with all of its error if the result is within a factor 2 of c, and most of it nearby.
  static Precise small_fma(const Precise& a, const Precise& b, const Precise& c) {
    const V sum = fused(a.high, b.high, c.high);
    const V error = fused(a.high, b.high, c.high - sum);
    return {sum, cross_terms(a, b, c.has_low ? error + c.low : error)};
  }

  static V cross_terms(const Precise& a, const Precise& b, const V& rest) {
    const V sum = b.has_low ? fused(a.high, b.low, rest) : rest;
    return a.has_low ? fused(a.low, b.high, sum) : sum;
  }

  static V signed_by(const V& x, const V& y) { return V::from_bits(y.bits() ^ (x.bits() & V(-0.0).bits())); }
  [[nodiscard]] V low_or_0() const { return has_low ? low : V(0.0); }
  [[nodiscard]] Precise or_else(const Test& test, const Precise& other, const V& leading) const {
    const Precise chosen = select(test, other, *this);
    return {leading, chosen.low, chosen.has_low};
  }
};

template <class V>
using Plain = Precise<V, false>;
template <class V>
using Twofold = Precise<V, true>;

}  // namespace ogee::OGEE_BACKEND
