// Smooth forms of the sign and the absolute value.
#pragma once

#include "tools/reference/entry.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <class R>
struct Definition<Name::softsign, R> {
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  R textbook(const R& x) const { return x / (1 + abs(x)); }
  R value(const R& x) const { return isinf(x) ? copysign(R(1), x) : x / (1 + abs(x)); }
  R slope(const R& x) const { return 1 / ((1 + abs(x)) * (1 + abs(x))); }
};

template <class R>
struct Definition<Name::algebraic_sigmoid, R> {
  R k;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  R textbook(const R& x) const { return x * pow(1 + pow(abs(x), k), -1 / R(k)); }
  R value(const R& x) const { return math::algebraic(x, R(1), k); }
  R slope(const R& x) const { return math::algebraic_slope(x, R(1), k); }
};

template <class R>
struct Definition<Name::smooth_sign_root, R> {
  R eps, k;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  R textbook(const R& x) const {
    // Divided through by the larger term, as even MPFR cannot hold every power.
    const R unit = max(abs(x), eps);
    return x / unit * pow(pow(abs(x) / unit, 2 * k) + pow(eps / unit, 2 * k), -1 / R(2 * k));
  }
  R value(const R& x) const { return math::algebraic(x, eps, 2 * k); }
  R slope(const R& x) const { return math::algebraic_slope(x, eps, 2 * k); }
};

template <class R>
struct Definition<Name::smooth_sign_exp, R> {
  R mu;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  R textbook(const R& x) const { return x / sqrt(x * x + mu * exp(-x)); }
  R value(const R& x) const {
    if (abs(x) > 600 * math::range<R>) {
      return x > 0 ? 1 : -math::exp(x);
    }
    return x / sqrt((x * x) + softening(x));
  }
  R slope(const R& x) const {
    if (abs(x) > 600 * math::range<R>) {
      return copysign(math::exp(-abs(x)), x);
    }
    const R g = softening(x);
    const R d = (x * x) + g;
    return g / d * (1 + (x / 2)) / sqrt(d);
  }
  R softening(const R& x) const { return mu * (x < 0 ? math::plain_exp(-x) : math::exp(-x)); }
  Course course() const { return valley(-2); }
};

template <class R>
struct Definition<Name::smooth_sign_cosh, R> {
  R mu;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  R textbook(const R& x) const { return x / sqrt(x * x + mu / (exp(x) + exp(-x))); }
  R value(const R& x) const {
    return abs(x) > 480 * math::range<R> ? copysign(R(1), x) : x / sqrt((x * x) + softening(x));
  }
  R slope(const R& x) const {
    if (abs(x) > 480 * math::range<R>) {
      return math::exp(-abs(x));
    }
    const R g = softening(x);
    const R d = (x * x) + g;
    return g * (1 + (x * math::tanh(x) / 2)) / (d * sqrt(d));
  }
  R softening(const R& x) const {
    const R e = math::exp(-abs(x));
    return mu * e / (1 + (e * e));
  }
};

template <class R>
struct Definition<Name::smooth_abs, R> {
  R alpha;
  R textbook(const R& x) const { return log(exp(alpha * x) + exp(-alpha * x)) / alpha; }
  R value(const R& x) const { return (abs(alpha * x) + math::softplus(-2 * abs(alpha * x))) / alpha; }
  R slope(const R& x) const { return math::tanh(alpha * x); }
  Course course() const { return valley(0).times(alpha); }
};

template <class R>
struct Definition<Name::smooth_sign_logsumexp, R> {
  R alpha;
  static constexpr Promises promises{.lowest = -1, .highest = 1, .odd = true};
  R textbook(const R& x) const { return x / Definition<Name::smooth_abs, R>{alpha}.textbook(x); }
  R value(const R& x) const {
    const R t = abs(alpha * x);
    return copysign(t > 40 ? R(1) : t / (t + math::softplus(-2 * t)), alpha * x);
  }
  R slope(const R& x) const {
    const R t = abs(alpha * x);
    if (t > 240 * math::range<R>) {
      return alpha * math::exp(-2 * t);
    }
    const R excess = math::softplus(-2 * t);
    return alpha * (excess + (2 * t * math::sigmoid(-2 * t))) / ((t + excess) * (t + excess));
  }
  Course course() const { return rising.times(alpha); }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
