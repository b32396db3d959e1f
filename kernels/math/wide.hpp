// Elementary functions for the value and slope formulas, in every grade of number (kernels/math/precise.hpp).
//
// A formula only has to avoid cancellation. Relative errors, which are those of the polynomials:
//
//             exp     precise, expm1, log       Normal   serves
//   rough     3e-9    1e-11                     5e-9     f32 kernels with parameters, and their far tails
//   plain     1 ULP   1.5 ULP                            f64 kernels whose roundings fit the bound
//   twofold   2^-54   2^-63                     2^-53    the other f64 kernels
//   extended  2^-100  2^-100                    2^-54    f64 lanes out of the usual range
#pragma once

#include <numbers>

#include "kernels/math/grades.hpp"
#include "kernels/tables/constants.hpp"
#include "kernels/tables/wide.hpp"

namespace ogee::OGEE_BACKEND::wide {

// e^x = power e^rest, where power is a power of two. In Plain and Twofold it ends in 0 and infinity, which
// sends the lane to Extended unless the result can do without it.
template <class W>
struct Exponential {
  W power;
  W rest;

  static constexpr double least = graded<W>(-600.0, -709.0, -709.0, -0x1p24);
  static constexpr double most = graded<W>(700.0, 709.9, 709.9, 0x1p24);

  // For z between those two.
  static Exponential within(const W& z) {
    const auto index = nearest_index(lead(z));
    return {two_to<W>(index), reduced(z, index - exponent_rounder, tables::ln2)};
  }

  static Exponential of(const W& x) {
    return within(clamped(x, least, most)).or_0_if([&] { return x == -infinity; });
  }
  // Of -|x|.
  static Exponential falling(const W& x) {
    return within(-at_most(abs(x), -least)).or_0_if([&] { return abs(x) == infinity; });
  }

  template <class Test>
  [[nodiscard]] Exponential or_0_if(const Test& infinite) const {
    return is_rough<W> ? Exponential{select(infinite(), W(0), power), rest} : *this;
  }

  template <class V>
  static V nearest_index(const V& z) {
    return is_rough<W> ? fma(z, std::numbers::log2e, exponent_rounder)
                       : fused(z, std::numbers::log2e, exponent_rounder);
  }

  // e^rest - 1
  [[nodiscard]] W excess() const {
    const auto& curve = graded<W>(tables::expm1_curve_rough, tables::expm1_curve_plain, tables::expm1_curve_twofold,
                                  tables::expm1_curve_extended);
    return fma(rest * rest, polynomial(curve, rest), rest);
  }

  [[nodiscard]] W minus_1() const { return fma(power, excess(), power - 1); }
  // For results whose error a later step magnifies.
  [[nodiscard]] W precise() const { return fma(power, excess(), power); }

  [[nodiscard]] W value() const {
    if constexpr (grade<W> == Grade::extended) {
      return precise();
    } else {
      return times_power_of_two(polynomial(graded<W>(tables::exp_rough, tables::exp_fine), rest), power);
    }
  }
};

template <class W>
W exp(const W& x) {
  return Exponential<W>::of(x).value();
}

// e^-|x|
template <class W>
W decay(const W& x) {
  return Exponential<W>::falling(x).value();
}

template <class W>
W precise_decay(const W& x) {
  return Exponential<W>::falling(x).precise();
}

// e^x in f64 lanes, to 1 ULP for every x, with no slow path.
template <class V>
V exp_anywhere(const V& x) {
  const V z = clamped(x, -750, 710);
  const V n = Exponential<Plain<V>>::nearest_index(z) - exponent_rounder;
  return times_two_to(polynomial(tables::exp_fine, reduced(Plain<V>(z), n, tables::ln2)).high, n);
}

// -0 gives +0.
template <class W>
W expm1(const W& x) {
  return Exponential<W>::of(x).minus_1();
}

// n ln 2 + log(1 + f), for 1 + f within sqrt 2 of 1. The logarithm is 2 atanh(s) with s = f / (f + 2), and since
// 2 s = f - s f, only a small part of it depends on the rounded s.
template <class W>
W log_of_split(const W& n, const W& f) {
  const auto& curve = graded<W>(tables::atanh_curve_rough, tables::atanh_curve_plain, tables::atanh_curve_twofold,
                                tables::atanh_curve_extended);
  const W s = f / (f + 2);
  const W z = s * s;
  return fma(n, constant<W>(tables::ln2), fma(s, fma(z, polynomial(curve, z), -f), f));
}

// log(x + one), where `one` is 0 or 1 and the sum is positive and finite.
template <class W>
W log(const W& x, double one = 0) {
  const auto index = binade((x + one) * std::numbers::sqrt2);
  const W inverse_power = two_to<W>(2 * exponent_rounder - index);
  return log_of_split(W(index - exponent_rounder), fma(x, inverse_power, one == 0 ? W(-1) : inverse_power - 1));
}

template <class W>
W log1p(const W& x) {
  return log(x, 1);
}

// The same for x in [0, 1], where n is 0 or 1.
template <class W>
W log1p_of_fraction(const W& x) {
  const auto upper = x > std::numbers::sqrt2 - 1;
  return log_of_split(select(upper, W(1), W(0)), select(upper, fma(x, 0.5, -0.5), x));
}

// s(x) and s(-x). Their product is s'(x).
template <class W>
struct Sigmoids {
  W rising;
  W falling;

  static Sigmoids of(const W& x) {
    const W e = decay(x);
    const W upper = 1 / (1 + e);
    const W lower = e * upper;
    const auto negative = x < 0;
    return {select(negative, lower, upper), select(negative, upper, lower)};
  }
};

// s(x), times a factor if there is one. Plain has Extended behind it, so its e^-x may overflow.
template <class W, class... Factor>
W sigmoid(const W& x, const Factor&... factor) {
  if constexpr (grade<W> == Grade::plain) {
    const auto e = Exponential<W>::of(-x);
    return (W(1) * ... * factor) / fma(e.power, polynomial(tables::exp_fine, e.rest), 1);
  } else {
    const W e = decay(x);
    return ((select(x < 0, e, W(1)) / (1 + e)) * ... * factor);
  }
}

// s'(x)
template <class W>
W sigmoid_slope(const W& x) {
  const W e = decay(x);
  const W sum = 1 + e;
  return e / (sum * sum);
}

// m / (m + 2) with m = e^(2 |x|) - 1, which does not cancel near 0.
template <class W>
W tanh(const W& x) {
  const W t = at_most(abs(x), 40);
  const W m = Exponential<W>::within(t + t).minus_1();
  return with_sign_of(x, unless_tiny(x, m / (m + 2), [&] { return t * (1 - t * t / 3); }));
}

// log(1 + e^x)
template <class W>
W softplus(const W& x) {
  return at_least(x, 0) + log1p_of_fraction(decay(x));
}

// The standard normal distribution at z.
template <class W>
struct Normal {
  W density;  // phi(z)
  W cdf;      // Phi(z)

  static Normal at(const W& z) {
    const W bell = decay(times_power_of_two(z, W(0.5)) * z);
    const W inverse = 1 / (held(abs(z), 40) + 4.5);
    const W ratio = polynomial(graded<W>(tables::tail_ratio_rough, tables::tail_ratio_fine), fma(inverse, -9, 1));
    const W tail = bell * (inverse * ratio);
    const W phi = bell * constant<W>(tables::inv_sqrt_2pi);
    return {phi, unless_tiny(z, select(z < 0, tail, 1 - tail), [&] { return fma(z, phi, 0.5); })};
  }
};

}  // namespace ogee::OGEE_BACKEND::wide
