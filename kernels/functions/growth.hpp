// Logistic growth, K / (1 + (K - P0)/P0 e^(-r x)).
//
// With e = e^-|r x| and m = 1 - e, it is K P0 / (K e + P0 m) where r x > 0, and K P0 e / (K e + (K - P0) m) elsewhere.
// Only the second denominator can cancel, at the pole of a curve that starts above its capacity. Close to that
// the lesser grades give NaN, and Extended takes over.
#pragma once

#include "kernels/loops/map_blocks.hpp"
#include "kernels/math/extended.hpp"
#include "kernels/math/logistic.hpp"
#include "kernels/math/wide.hpp"

namespace ogee::OGEE_BACKEND::functions {

struct logistic_growth {
  static constexpr size_t parameters = 3;
  double capacity;
  double initial;
  double rate;
  LogisticCurve curve{capacity, rate, __builtin_log(capacity > initial ? (capacity - initial) / initial : 0)};

  template <class V>
  [[nodiscard]] V standard(const V& x) const {
    return mended(curve.standard(*this, x), x, V(1), &logistic_growth::value<Extended>);
  }

  template <class V>
  [[nodiscard]] V backward(const V& x, const V& dy) const {
    return mended(curve.backward(*this, x, dy), x, dy, &logistic_growth::slope<Extended>);
  }

  template <class W>
  [[nodiscard]] W value(const W& x) const {
    const auto [share, denominator] = terms(x);
    return select(wide::product(rate, x) < 0, share, W(capacity)) / denominator * initial;
  }

  // r P0 (K - P0) K e / denominator^2 on both sides.
  template <class W>
  [[nodiscard]] W slope(const W& x) const {
    const auto [share, denominator] = terms(x);
    const W inverse = 1 / denominator;
    const W size = wide::never_vanishing(abs(share * inverse * (inverse * (W(capacity) - initial)) * initial));
    return size * (capacity == initial ? 0 : __builtin_copysign(1, capacity - initial) * rate);
  }

 private:
  // K e, and the denominator.
  template <class W>
  [[nodiscard]] std::array<W, 2> terms(const W& x) const {
    const W z = wide::product(rate, x);
    const auto e = wide::Exponential<W>::falling(z);
    const W share = e.precise() * capacity;
    const W denominator = fma(select(z < 0, initial - W(capacity), W(-initial)), e.minus_1(), share);
    if (capacity >= initial) {
      return {share, denominator};
    }
    if constexpr (grade<W> == Grade::extended) {
      // A tiny K may equal -P0 z exactly, so the rest of K + P0 (e^z - 1) stays apart.
      const W apart = fma(z * z * initial, polynomial(tables::expm1_curve_extended, z), fma(z, initial, capacity));
      return {share, select((z < 0) & (z > -0.25), apart, denominator)};
    } else {
      return {share, select(abs(denominator) < share * 0x1p-6, W(wide::nan), denominator)};
    }
  }

  // f32 results, with formula(x) factor for those that are NaN.
  template <class V, class Formula>
  [[nodiscard]] V mended(const V& result, const V& x, const V& factor, Formula formula) const {
    const auto lost = is_number(x) & !is_number(result);
    if (capacity >= initial || !any(lost)) [[likely]] {
      return result;
    }
    float lanes[V::lanes];
    double exact[V::lanes];
    x.store(lanes);
    const auto f = [&](const Extended::Lanes& w) { return lead((this->*formula)(Extended(w))); };
    map_blocks<Extended::Lanes>(f, exact, V::lanes, lanes);
    return select(lost, narrow(Doubles<V::lanes>::load(exact) * widen(factor)), result);
  }
};

}  // namespace ogee::OGEE_BACKEND::functions
