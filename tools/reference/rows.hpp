// The softmax family on one row, in double with libm. Sums of up to 2^24 terms are good to 2^-29.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace ogee::reference::rows {

using Row = std::span<const float>;
using Exact = std::vector<double>;

template <class F>
Exact tabulate(std::size_t n, const F& f) {
  Exact values(n);
  for (std::size_t i = 0; i < n; ++i) {
    values[i] = f(i);
  }
  return values;
}

// log(sum of e^x) = max + excess
struct LogSum {
  double max;
  double excess;

  explicit LogSum(Row x) {
    const auto winner = std::ranges::max_element(x);
    max = *winner;
    double others = 0;
    for (auto at = x.begin(); at != x.end(); ++at) {
      others += at == winner ? 0 : std::exp(below_max(*at));
    }
    excess = std::isnan(max) ? max : std::log1p(others);
  }

  // Equal infinities tie.
  [[nodiscard]] double below_max(double x) const { return x == max ? 0 : x - max; }
};

inline double logsumexp(Row x) {
  const LogSum sum(x);
  return sum.max + sum.excess;
}

inline Exact log_softmax(Row x) {
  const LogSum sum(x);
  return tabulate(x.size(),
                  [&](std::size_t i) { return sum.max == -HUGE_VAL ? NAN : sum.below_max(x[i]) - sum.excess; });
}

inline Exact softmax(Row x) {
  const Exact logs = log_softmax(x);
  return tabulate(x.size(), [&](std::size_t i) { return std::exp(logs[i]); });
}

inline Exact softmax_backward(Row y, Row dy) {
  const Exact products = tabulate(y.size(), [&](std::size_t i) { return static_cast<double>(y[i]) * dy[i]; });
  const double dot = std::accumulate(products.begin(), products.end(), 0.0);
  return tabulate(y.size(), [&](std::size_t i) { return y[i] * (dy[i] - dot); });
}

inline Exact log_softmax_backward(Row y, Row dy) {
  const double total = std::accumulate(dy.begin(), dy.end(), 0.0);
  return tabulate(y.size(), [&](std::size_t i) { return dy[i] - std::exp(static_cast<double>(y[i])) * total; });
}

inline Exact logsumexp_backward(Row x, double dy) {
  const Exact p = softmax(x);
  return tabulate(x.size(), [&](std::size_t i) { return dy * p[i]; });
}

// One query's row. The mask may be empty, and a sink of -inf is none.
inline Exact attention_softmax(Row x, float scale, Row mask, float slope, float sink, std::size_t visible) {
  std::vector<float> logits;
  for (std::size_t i = 0; i < std::min(visible, x.size()); ++i) {
    logits.push_back(mask.empty() ? scale * x[i] : std::fma(scale, x[i], slope * mask[i]));
  }
  logits.push_back(sink);
  const bool fully_masked = std::ranges::all_of(logits, [](float z) { return z == -INFINITY; });
  Exact y = fully_masked ? Exact(logits.size()) : softmax(logits);
  y.pop_back();
  y.resize(x.size());
  return y;
}

inline Exact softmax_step(Row x, double max) {
  return tabulate(x.size(),
                  [&](std::size_t i) { return x[i] == -INFINITY && max == -HUGE_VAL ? 0 : std::exp(x[i] - max); });
}

inline double cross_entropy(Row x, std::size_t target) { return -log_softmax(x)[target]; }

inline Exact cross_entropy_gradient(Row x, std::size_t target, double scale) {
  const Exact logs = log_softmax(x);
  return tabulate(x.size(),
                  [&](std::size_t i) { return scale * (i == target ? std::expm1(logs[i]) : std::exp(logs[i])); });
}

}  // namespace ogee::reference::rows
