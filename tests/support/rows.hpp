// Rows for the tests of the softmax family, and the measure of their errors.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <random>
#include <vector>

#include "ogee/ogee.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/reference/rows.hpp"

namespace ogee::test {

namespace exact = reference::rows;
using Floats = std::vector<float>;
using RowForward = void (*)(std::span<const float>, std::span<float>, axis, accuracy);
using RowBackward = void (*)(std::span<const float>, std::span<const float>, std::span<float>, axis, accuracy);

// Around every width at which the loops change course.
constexpr std::size_t row_lengths[] = {1,  2,  3,  4,  5,  7,  8,   9,   10,   15,  16,
                                       17, 31, 32, 33, 64, 77, 128, 257, 1000, 4099};

inline Floats normal(std::size_t n, float sigma, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::normal_distribution<float> distribution(0, sigma);
  Floats x(n);
  std::ranges::generate(x, [&] { return distribution(random); });
  return x;
}

// Rows that are flat, peaked, underflowing, far from 0, full of ties, or hold a special value.
inline Floats hard_rows(std::size_t rows, std::size_t cols, unsigned seed = 1) {
  std::mt19937 random(seed);
  const auto pick = [&](std::initializer_list<float> choices) { return choices.begin()[random() % choices.size()]; };
  Floats x = normal(rows * cols, 1, seed);
  for (std::size_t at = 0; at < x.size(); at += cols) {
    const std::span row(&x[at], cols);
    const float sigma = pick({0, 1e-3F, 0.5F, 2, 2, 8, 40, 1e3F});
    const float centre = pick({0, 0, 0, -3, 20, 90, -200, 500, -515, 1e4F, -1e6F, 1e9F, 3e38F, -3e38F});
    const bool few_values = random() % 4 == 0;
    const float scatter = row[0];
    for (float& value : row) {
      value = centre + scatter + sigma * (few_values ? std::round(value) : value);
    }
    for (unsigned extras = random() % 8; extras >= 6; --extras) {
      row[random() % cols] = pick({-INFINITY, -INFINITY, INFINITY, NAN, FLT_MAX, -FLT_MAX, 0, centre + 95});
    }
  }
  return x;
}

// The error allowed is `ulps` ULP of max(|exact|, size), and `tolerance` times the same.
struct Allowance {
  double ulps;
  double tolerance = 0;

  // Above 1, the bound is broken.
  [[nodiscard]] double share(float y, double exact, double size = 0) const {
    if (y == static_cast<float>(exact) || (std::isnan(y) && std::isnan(exact))) {
      return 0;
    }
    size = std::max({std::abs(exact), size, static_cast<double>(FLT_MIN)});
    const double result = std::abs(y - exact) / (ulps * std::ldexp(0x1p-23, std::ilogb(size)) + tolerance * size);
    return std::isnan(result) ? HUGE_VAL : result;
  }

  [[nodiscard]] double share(exact::Row y, const exact::Exact& exact, double size = 0) const {
    double worst = 0;
    for (std::size_t i = 0; i < y.size(); ++i) {
      worst = std::max(worst, share(y[i], exact[i], size));
    }
    return worst;
  }
};

inline Allowance for_probabilities(ogee_accuracy tier, double more_ulps = 0) {
  return tier == OGEE_FAST ? Allowance{0, 2e-5} : Allowance{6 + more_ulps};
}

inline Allowance for_logs(ogee_accuracy tier) { return tier == OGEE_FAST ? Allowance{0, 1e-5} : Allowance{6}; }
// The fast tier's bound on a logarithm is absolute below 1.
inline double least_log(ogee_accuracy tier) { return tier == OGEE_FAST ? 1 : 0; }

// Row `index` of an (outer, length, inner) array.
inline Floats row_of(exact::Row x, axis along, std::size_t index) {
  Floats row(along.length);
  for (std::size_t i = 0; i < along.length; ++i) {
    row[i] = x[(index / along.inner * along.length + i) * along.inner + index % along.inner];
  }
  return row;
}

// The rows of x, laid out with `inner` of them side by side.
inline Floats side_by_side(exact::Row x, axis along) {
  Floats laid(x.size());
  for (std::size_t at = 0; at < x.size(); ++at) {
    const std::size_t index = at / along.length;
    laid[(index / along.inner * along.length + at % along.length) * along.inner + index % along.inner] = x[at];
  }
  return laid;
}

}  // namespace ogee::test
