// e^(a b + c) in f32, as accurate as kernels/math/exp.hpp although the exponent is no float.
//
// The product meets c - n ln 2 inside one fused multiply-add, so only the small remainder is rounded. That
// difference is exact, as c and the leading part of ln 2 are cut short. A constant factor goes into c as
// its logarithm, where it costs no rounding.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/math/far.hpp"

namespace ogee::OGEE_BACKEND {

// Whether a parameter is of a size that leaves f32 kernels room on both sides. The rest go to f64 lanes.
constexpr bool is_ordinary(double parameter) {
  return __builtin_fabs(parameter) >= 0x1p-20 && __builtin_fabs(parameter) <= 0x1p20;
}

// As unless_beyond, but far() in every lane if the parameters are not ordinary.
template <class V, class Far>
V unless_beyond_or_extreme(bool ordinary, float limit, const V& x, const V& near, const Far& far) {
  return unless_beyond(ordinary ? limit : 0, ordinary ? x : V(1), near, far);
}

// c as a multiple of 2^-16 and the rest.
struct Offset {
  float high;
  float low;

  explicit Offset(double c) : high(static_cast<float>((c + 0x1.8p36) - 0x1.8p36)), low(static_cast<float>(c - high)) {}
};

// e^(a b + high + low), for |a b| < 200, an Offset's high part and |low| < 1e-4.
template <class V>
Exponential<V> split_exp_product(const V& a, const V& b, const V& high, const V& low) {
  constexpr float ln2_high = 355.0F / 512;
  const auto n = Exponent<V>::nearest(fma(a, b, high), std::numbers::log2e_v<float>);
  const V r =
      fma(a, b, fma(n.value, -ln2_high, high)) + fma(n.value, static_cast<float>(ln2_high - std::numbers::ln2), low);
  return {n, stretched_polynomial(fitting(tables::exp_32, tables::exp_8), r, 1, 1)};
}

template <class V>
Exponential<V> split_exp_product(const V& a, const V& b, const Offset& c) {
  return split_exp_product(a, b, V(c.high), V(c.low));
}

// e^(c - z^2) with z = (d + d_error) scale, which is carried in two parts, as the tail magnifies its error.
template <class V>
Exponential<V> split_bell(const V& d, const V& d_error, double scale, const Offset& c) {
  const auto high = static_cast<float>(scale);
  const V z = d * high;
  const V z_error = fma(d, static_cast<float>(scale - high), fma(d_error, high, fma(d, high, -z)));
  return split_exp_product(-z, z, V(c.high), fma(-(z + z), z_error, c.low));
}

}  // namespace ogee::OGEE_BACKEND
