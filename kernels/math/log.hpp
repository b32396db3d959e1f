// The logarithm in f32, in the form that the inverse S-curves need.
#pragma once

#include <limits>
#include <numbers>

#include "kernels/math/polynomial.hpp"
#include "kernels/tables/log.hpp"

namespace ogee::OGEE_BACKEND {

// log((1 - c) / a) for 0 <= c <= 1/2 and 0 < a <= 1 - c, to 2.5 ULP.
//
// The difference of their bits gives the n for which m = a 2^n is within a factor 1.5 of 1 - c. The result
// is n ln 2 + 2 atanh(s) with s = (1 - c - m) / (1 - c + m), whose numerator is exact wherever it cancels.
template <class V>
V log_of_ratio(const V& c, const V& a) {
  constexpr std::uint32_t binade = 1U << 23U;
  const auto normal = (a * 0x1p32F).bits() - 32 * binade;  // as if subnormals had exponents of their own
  const auto distance = (1 - c).bits() - normal + binade / 2;
  const V m = V::from_bits(normal + (distance & (0 - binade)));
  const V n = V::from_bits((distance >> 23) | V(rounder).bits()) - rounder;
  const V s = ((0.5F - m) + (0.5F - c)) / ((m - c) + 1);
  const V z = s * s;
  return fma(n, std::numbers::ln2_v<float>, fma(s * z, polynomial(tables::atanh_curve, z), s + s));
}

// `inside` where the margin to the end of a domain is positive, infinity at the end and NaN beyond it.
template <class V>
V within_domain(const V& margin, const V& inside) {
  using Limits = std::numeric_limits<float>;
  return select(margin > 0, inside, select(margin == 0, V(Limits::infinity()), V(Limits::quiet_NaN())));
}

}  // namespace ogee::OGEE_BACKEND
