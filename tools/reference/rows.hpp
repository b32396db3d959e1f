// The softmax family on one row, with libm: in double for float values, and in long double for double ones.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace ogee::reference::rows {

// T, the type of the values, is never deduced.
template <class T>
using Value = std::type_identity_t<T>;
template <class T>
using Wide = std::conditional_t<std::is_same_v<T, float>, double, long double>;
template <class T>
using RowOf = std::span<const Value<T>>;
template <class T>
using ExactOf = std::vector<Wide<T>>;
using Row = RowOf<float>;
using Exact = ExactOf<float>;

template <class T = float, class F>
ExactOf<T> tabulate(std::size_t n, const F& f) {
  ExactOf<T> values(n);
  for (std::size_t i = 0; i < n; ++i) {
    values[i] = f(i);
  }
  return values;
}

// With Neumaier's compensation.
template <class T>
Wide<T> sum_of(const auto& values) {
  Wide<T> sum = 0;
  Wide<T> lost = 0;
  for (const Wide<T> value : values) {
    const Wide<T> next = sum + value;
    lost += std::abs(sum) >= std::abs(value) ? (sum - next) + value : (value - next) + sum;
    sum = next;
  }
  return std::isfinite(sum) ? sum + lost : sum;
}

// log(sum of e^x) = max + excess
template <class T>
struct LogSum {
  Wide<T> max;
  Wide<T> excess;

  explicit LogSum(RowOf<T> x) {
    const auto winner = std::ranges::max_element(x);
    max = *winner;
    ExactOf<T> others = tabulate<T>(x.size(), [&](std::size_t i) { return std::exp(below_max(x[i])); });
    others[winner - x.begin()] = 0;
    excess = std::isnan(max) ? max : std::log1p(sum_of<T>(others));
  }

  // Equal infinities tie.
  [[nodiscard]] Wide<T> below_max(Wide<T> x) const { return x == max ? 0 : x - max; }
};

template <class T = float>
Wide<T> logsumexp(RowOf<T> x) {
  const LogSum<T> sum(x);
  return sum.max + sum.excess;
}

template <class T = float>
ExactOf<T> log_softmax(RowOf<T> x) {
  const LogSum<T> sum(x);
  return tabulate<T>(x.size(),
                     [&](std::size_t i) { return sum.max == -HUGE_VAL ? NAN : sum.below_max(x[i]) - sum.excess; });
}

template <class T = float>
ExactOf<T> softmax(RowOf<T> x) {
  const ExactOf<T> logs = log_softmax<T>(x);
  return tabulate<T>(x.size(), [&](std::size_t i) { return std::exp(logs[i]); });
}

template <class T = float>
ExactOf<T> softmax_backward(RowOf<T> y, RowOf<T> dy) {
  const ExactOf<T> products = tabulate<T>(y.size(), [&](std::size_t i) { return static_cast<Wide<T>>(y[i]) * dy[i]; });
  const Wide<T> dot = sum_of<T>(products);
  return tabulate<T>(y.size(), [&](std::size_t i) { return y[i] * (dy[i] - dot); });
}

template <class T = float>
ExactOf<T> log_softmax_backward(RowOf<T> y, RowOf<T> dy) {
  const Wide<T> total = sum_of<T>(dy);
  return tabulate<T>(y.size(), [&](std::size_t i) { return dy[i] - std::exp(static_cast<Wide<T>>(y[i])) * total; });
}

template <class T = float>
ExactOf<T> logsumexp_backward(RowOf<T> x, Wide<T> dy) {
  const ExactOf<T> p = softmax<T>(x);
  return tabulate<T>(x.size(), [&](std::size_t i) { return dy * p[i]; });
}

#if defined(__MINGW64__) && defined(__x86_64__)
// MinGW's fma rounds more than once, so the processor's is used.
[[gnu::target("fma")]] inline float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
[[gnu::target("fma")]] inline double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
#else
using std::fma;
#endif

// One query's row. The mask may be empty, and a sink of -inf is none.
template <class T = float>
ExactOf<T> attention_softmax(RowOf<T> x, Value<T> scale, RowOf<T> mask, Value<T> slope, Value<T> sink,
                             std::size_t visible) {
  std::vector<T> logits;
  for (std::size_t i = 0; i < std::min(visible, x.size()); ++i) {
    logits.push_back(mask.empty() ? scale * x[i] : fma(scale, x[i], slope * mask[i]));
  }
  logits.push_back(sink);
  const bool fully_masked = std::ranges::all_of(logits, [](T z) { return z == -INFINITY; });
  ExactOf<T> y = fully_masked ? ExactOf<T>(logits.size()) : softmax<T>(logits);
  y.pop_back();
  y.resize(x.size());
  return y;
}

template <class T = float>
ExactOf<T> softmax_step(RowOf<T> x, Wide<T> max) {
  return tabulate<T>(x.size(),
                     [&](std::size_t i) { return x[i] == -INFINITY && max == -HUGE_VAL ? 0 : std::exp(x[i] - max); });
}

template <class T = float>
Wide<T> cross_entropy(RowOf<T> x, std::size_t target) {
  return -log_softmax<T>(x)[target];
}

template <class T = float>
ExactOf<T> cross_entropy_gradient(RowOf<T> x, std::size_t target, Wide<T> scale) {
  const ExactOf<T> logs = log_softmax<T>(x);
  return tabulate<T>(x.size(),
                     [&](std::size_t i) { return scale * (i == target ? std::expm1(logs[i]) : std::exp(logs[i])); });
}

}  // namespace ogee::reference::rows
