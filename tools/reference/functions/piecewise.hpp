// Functions made of straight lines and parabolas.
#pragma once

#include "tools/reference/entry.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <class R>
struct Definition<Name::relu, R> {
  static constexpr Promises promises{.correctly_rounded = true};
  R textbook(const R& x) const { return max(x, 0); }
  R value(const R& x) const { return x > 0 ? x : 0; }
  R slope(const R& x) const { return x > 0 ? 1 : 0; }
};

template <class R>
struct Definition<Name::relu6, R> {
  static constexpr Promises promises{.correctly_rounded = true};
  R textbook(const R& x) const { return min(max(x, 0), 6); }
  R value(const R& x) const { return std::clamp<R>(x, 0.0, 6.0); }
  R slope(const R& x) const { return x > 0 && x < 6 ? 1 : 0; }
};

template <class R>
struct Definition<Name::clamp, R> {
  R lo, hi;
  static constexpr Promises promises{.correctly_rounded = true};
  R textbook(const R& x) const { return min(max(x, lo), hi); }
  R value(const R& x) const { return std::clamp<R>(x, lo, hi); }
  R slope(const R& x) const { return x >= lo && x <= hi ? 1 : 0; }
};

template <class R>
struct Definition<Name::leaky_relu, R> {
  R leak;
  static constexpr Promises promises{.correctly_rounded = true};
  R textbook(const R& x) const { return x > 0 ? x : leak * x; }
  R value(const R& x) const { return x > 0 ? x : math::damped(x, leak); }
  R slope(const R& x) const { return x > 0 ? 1 : leak; }
  Course course() const { return leak < 0 ? valley(0) : rising; }
};

template <class R>
struct Definition<Name::thresholded_relu, R> {
  R theta;
  static constexpr Promises promises{.correctly_rounded = true};
  R textbook(const R& x) const { return x > theta ? x : R(0.0); }
  R value(const R& x) const { return x > theta ? x : 0; }
  R slope(const R& x) const { return x > theta ? 1 : 0; }
  Course course() const { return theta < 0 ? Course{.turn = theta} : rising; }
};

template <class R>
struct Definition<Name::relu_squared, R> {
  static constexpr Promises promises{.correctly_rounded = true};
  R textbook(const R& x) const { return max(x, 0) * max(x, 0); }
  R value(const R& x) const { return x > 0 ? x * x : 0; }
  R slope(const R& x) const { return x > 0 ? 2 * x : 0; }
};

template <class R>
struct Definition<Name::identity, R> {
  static constexpr Promises promises{.odd = true, .correctly_rounded = true};
  R textbook(const R& x) const { return x; }
  R value(const R& x) const { return x; }
  R slope(const R& /*x*/) const { return 1; }
};

template <class R>
struct Definition<Name::sign, R> {
  static constexpr Promises promises{.odd = true, .correctly_rounded = true};
  R textbook(const R& x) const { return R(x > 0 ? 1 : 0) - R(0 > x ? 1 : 0); }
  R value(const R& x) const { return x == 0 ? x : copysign(R(1), x); }
  R slope(const R& /*x*/) const { return 0; }
};

template <class R>
struct Definition<Name::heaviside, R> {
  static constexpr Promises promises{.correctly_rounded = true};
  R textbook(const R& x) const { return R(x > 0 ? 1 : 0); }
  R value(const R& x) const { return x > 0 ? 1 : 0; }
  R slope(const R& /*x*/) const { return 0; }
};

template <class R>
struct Definition<Name::hardsigmoid, R> {
  R alpha, beta;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  R textbook(const R& x) const { return min(max(alpha * x + beta, 0), 1); }
  R value(const R& x) const { return std::clamp<R>(math::damped(x, alpha) + beta, 0.0, 1.0); }
  R slope(const R& x) const {
    const R a = math::damped(x, alpha);
    // The sum may round to 1 from below. Taking the 1 from its larger term is then exact.
    const bool below_1 = abs(a) > abs(beta) ? a - 1 < -beta : beta - 1 < -a;
    return a > -beta && below_1 ? alpha : 0;
  }
  Course course() const { return rising.times(alpha); }
};

template <class R>
struct Definition<Name::hardswish, R> {
  R textbook(const R& x) const { return x * min(max(x + 3, 0), 6) / 6; }
  R value(const R& x) const { return math::damped(x, std::clamp<R>(x + 3, 0.0, 6.0)) / 6; }
  R slope(const R& x) const {
    if (x <= -3) {
      return 0;
    }
    return x < 3 ? (2 * x + 3) / 6 : 1;
  }
  Course course() const { return valley(-1.5); }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
