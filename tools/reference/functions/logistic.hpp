// Functions built on the logistic curve.
#pragma once

#include "tools/reference/functions/core.hpp"

namespace ogee::reference {
// NOLINTBEGIN(readability-convert-member-functions-to-static, modernize-use-nodiscard)

template <class R>
struct Definition<Name::swish, R> {
  R beta;
  R textbook(const R& x) const { return x / (1 + exp(-beta * x)); }
  R value(const R& x) const { return math::damped(x, math::sigmoid(math::damped(x, beta))); }
  R slope(const R& x) const { return math::silu_slope(math::damped(x, beta)); }
  Interval near_root() const {
    return beta == 0 ? Interval{} : Interval{Definition<Name::silu, R>{}.near_root().centre / beta, 0.25 / abs(beta)};
  }
  Course course() const { return beta == 0 ? rising : valley(near_root().centre).times(beta); }
};

template <class R>
struct Definition<Name::celu, R> {
  R alpha;
  R textbook(const R& x) const { return x > 0 ? x : alpha * (exp(x / alpha) - 1); }
  R value(const R& x) const { return x > 0 ? x : alpha * math::expm1(x / alpha); }
  R slope(const R& x) const { return x > 0 ? 1 : math::exp(x / alpha); }
};

template <class R>
struct Definition<Name::mish, R> {
  R textbook(const R& x) const { return x * tanh(log(1 + exp(x))); }
  // tanh(log(1 + e)) is n / (n + 2), with n = e (e + 2).
  R value(const R& x) const {
    const R e = math::exp(std::min<R>(x, 50.0));
    return math::damped(x, e * (e + 2) / (e * (e + 2) + 2));
  }
  R slope(const R& x) const {
    if (x > 50) {
      return 1;
    }
    const R e = math::exp(x);
    const R n = e * (e + 2);
    return (n * (n + 2) + math::damped(x, 4 * e * (e + 1))) / ((n + 2) * (n + 2));
  }
  Interval near_root() const { return {math::root_of_slope<R>(*this, -2, 0), 0.25}; }
  Course course() const { return valley(near_root().centre); }
};

template <class R>
struct Definition<Name::log_sigmoid, R> {
  static constexpr Promises promises{.highest = 0};
  R textbook(const R& x) const { return log(1 / (1 + exp(-x))); }
  R value(const R& x) const { return -math::softplus(-x); }
  R slope(const R& x) const { return math::sigmoid(-x); }
};

template <class R>
struct Definition<Name::logistic, R> {
  R k;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  R textbook(const R& x) const { return 1 / (1 + exp(-k * x)); }
  R value(const R& x) const { return math::sigmoid(math::damped(x, k)); }
  R slope(const R& x) const { return k * math::sigmoid_slope(math::damped(x, k)); }
  Course course() const { return rising.times(k); }
};

template <class R>
struct Definition<Name::smooth_heaviside, R> {
  R k;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  R textbook(const R& x) const { return 1 / (1 + exp(-2 * k * x)); }
  R value(const R& x) const { return Definition<Name::logistic, R>{2 * k}.value(x); }
  R slope(const R& x) const { return Definition<Name::logistic, R>{2 * k}.slope(x); }
  Course course() const { return rising.times(k); }
};

template <class R>
struct Definition<Name::logistic_growth, R> {
  R capacity, initial, rate;
  R textbook(const R& x) const { return capacity / (1 + (R(capacity) - initial) / initial * exp(-rate * x)); }
  R value(const R& x) const {
    if (initial == capacity) {
      return capacity;
    }
    return initial < capacity ? capacity * math::sigmoid(-exponent(x)) : -capacity / math::expm1(exponent(x));
  }
  R slope(const R& x) const {
    if (initial == capacity) {
      return 0;
    }
    const R w = -abs(exponent(x));
    const R rise = initial < capacity ? math::sigmoid_slope(w) : -math::exp(w) / (math::expm1(w) * math::expm1(w));
    return capacity * rate * rise;
  }
  // The denominator is 1 + e^w, or 1 - e^w from above the capacity. Next to that pole w needs extra bits.
  using Fine = std::conditional_t<math::is_double<R>, long double, R>;
  Fine ratio = Fine(capacity) / initial;
  Fine offset =
      initial < capacity ? log((Fine(capacity) - initial) / initial) : -log1p(capacity / (Fine(initial) - capacity));
  R exponent(const R& x) const {
    const R rx = math::damped(x, rate);
    if (initial < capacity) {
      return static_cast<R>(offset) - rx;
    }
    const bool series = ratio < math::cube_lost_below<R>() / 16;
    return static_cast<R>(series ? (-ratio - rx) - (ratio * ratio * (0.5 + (ratio / 3))) : offset - rx);
  }
  Course course() const {
    return (initial > capacity && rate != 0 ? Course{.turn = offset / rate} : rising)
        .times(rate)
        .times(capacity - initial);
  }
};

template <class R>
struct Definition<Name::generalized_logistic, R> {
  R alpha;
  static constexpr Promises promises{.lowest = 0, .highest = 1};
  R textbook(const R& x) const { return pow(1 / (1 + exp(-x)), alpha); }
  R value(const R& x) const { return math::exp(-alpha * math::softplus(-x)); }
  R slope(const R& x) const { return alpha * math::exp(-(alpha * math::softplus(-x)) - math::softplus(x)); }
};

template <class R>
struct Definition<Name::logit, R> {
  R textbook(const R& x) const { return log(x / (1 - x)); }
  R value(const R& x) const {
    if (x < 0 || x > 1) {
      return NAN;
    }
    return x < 0.25 ? log(x / (1 - x)) : log1p((2 * x - 1) / (1 - x));
  }
  R slope(const R& x) const { return x < 0 || x > 1 ? NAN : 1 / abs(x * (1 - x)); }
};

template <class R>
struct Definition<Name::scaled_tanh, R> {
  R a, k;
  static constexpr Promises promises{.odd = true};
  R textbook(const R& x) const { return a * tanh(k * x); }
  R value(const R& x) const { return a * math::tanh(math::damped(x, k)); }
  R slope(const R& x) const { return 4 * a * k * math::sigmoid_slope(2 * math::damped(x, k)); }
  Course course() const { return rising.times(a).times(k); }
};

// NOLINTEND(readability-convert-member-functions-to-static, modernize-use-nodiscard)
}  // namespace ogee::reference
