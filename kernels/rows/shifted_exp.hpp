// e^x times a factor that is common to a row and brings its largest term near 2^82.
//
// x - max would round, by as much as 64 ULP of the result. So the shift is a whole power of two, which joins
// the exponent exactly. Only past +-512 is the maximum subtracted first: there, that is exact for every x that
// matters. Terms stop falling at e^-130 of the largest, which no result can show, and so all are normal floats.
//
// Relative errors of the standard tier in units of 2^-24, for tables of 32 and of 8: the entry 0.47 or 0.14,
// the cubic with its roundings 0.05 or 0.55, and the last rounding 1. So a term is within 1.7.
//
// f64 is the same with 2^200, +-2048 and e^-800, and with no table. In units of 2^-53: the reduction 0.25, the
// polynomial with its roundings 0.45, and the last rounding 1.
#pragma once

#include "kernels/functions/exp.hpp"
#include "kernels/rows/tile.hpp"
#include "kernels/tables/softmax.hpp"

namespace ogee::OGEE_BACKEND::rows {

// Terms are normal, so adding to an entry's bits serves every back end, and is quicker than `scale`.
constexpr int fraction_shift = 23 - std::countr_zero(native::table_size);
constexpr auto power_bits = [] {
  auto column = biased_powers<0>;
  for (std::uint32_t i = 0; native::has_scale && i < native::table_size; ++i) {
    column.entries[i] = std::bit_cast<float>(std::bit_cast<std::uint32_t>(column.entries[i]) - (i << fraction_shift));
  }
  return column;
}();

template <ogee_accuracy Tier, class Real>
class ShiftedExp {
 public:
  explicit ShiftedExp(const Narrow<Real>& max) : ShiftedExp(max, abs(max) > (is_f64<Real> ? 2048 : 512)) {}

  [[nodiscard]] const PerRow<Real>& max() const { return max_; }
  [[nodiscard]] Wide<Real> largest_term() const { return widen((*this)(EachRow(), max_.all())); }

  // x - max
  template <class At, class V>
  [[nodiscard]] V below_max(const At& at, const V& x) const {
    return any_far_ ? difference(x, at.of(max_)) : x - at.of(max_);
  }

  template <class At, class V>
  V operator()(const At& at, V x) const {
    if (any_far_) [[unlikely]] {
      x = difference(x, at.of(offset_));
    }
    if constexpr (is_f64<Real>) {
      const V z = at_least(x, at.of(floor_));
      const V index = fused(z, log2e, at.of(shift_));
      const Plain<V> r = reduced(Plain<V>(z), index - at.of(shift_), tables::ln2);
      return wide::Exponential<Plain<V>>{Plain<V>::two_to(index), r}.precise().high;
    } else if constexpr (by_fraction) {
      return exp2_by_fraction(fma(x, log2e, at.of(shift_)));
    } else {
      x = at_least(x, at.of(floor_));
      const V index = fma(x, log2e, at.of(shift_));
      const V r = reduce(x, index - at.of(shift_), std::numbers::ln2, Tier == OGEE_STANDARD);
      const V entry = V::from_bits(lookup(power_bits, index).bits() + (index.bits() << fraction_shift));
      if constexpr (Tier == OGEE_STANDARD) {
        const auto& cubic = fitting(tables::exp_cubic_32, tables::exp_cubic_8);
        return fma(entry * r, horner<2>(r, [&](size_t k) { return V(cubic[k + 1]); }), entry);
      } else {
        return entry * polynomial(tables::exp_fast_8, r);
      }
    }
  }

 private:
  static constexpr Real log2e = std::numbers::log2e_v<Real>;
  static constexpr Real whole = is_f64<Real> ? 0x1.8p52 : rounder;
  // This form needs no floor. It rounds its exponent, so it keeps that small: the largest term is near 2.
  static constexpr bool by_fraction = Tier == OGEE_FAST && native::has_scale;
  static constexpr Real f32_lift = by_fraction ? 1 : Exponent<OneRegister>::step_rounder + 82;
  static constexpr Real lift = is_f64<Real> ? Real(exponent_rounder + 200) : f32_lift;

  ShiftedExp(const Narrow<Real>& max, const typename Narrow<Real>::Test& far)
      : max_(max),
        offset_(where(far, max)),
        floor_(unless(far, max) - (is_f64<Real> ? 800 : 130)),
        shift_(lift - (fma(unless(far, max), log2e, whole) - whole)),
        any_far_(any(far)) {}

  template <class V>
  static V exp2_by_fraction(const V& z) {
    return scaled(polynomial(tables::exp2_fraction, fractional(z)), z);
  }

  // Equal infinities tie.
  template <class V>
  static V difference(const V& a, const V& b) {
    return unless(a == b, a - b);
  }

  PerRow<Real> max_;
  PerRow<Real> offset_;
  PerRow<Real> floor_;
  PerRow<Real> shift_;
  bool any_far_;
};

template <ogee_accuracy Tier, class V>
auto shifted_exp(const V& max) {
  return ShiftedExp<Tier, typename V::Element>(max);
}

}  // namespace ogee::OGEE_BACKEND::rows
