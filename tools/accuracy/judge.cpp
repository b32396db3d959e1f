#include "tools/accuracy/judge.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>

#ifdef OGEE_HAS_TARGET_CLONES
#define OGEE_TARGET_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define OGEE_TARGET_CLONES
#endif

namespace ogee::proof {
namespace {

// The bits of two errors. They are never negative, so they order as integers, whose maximum vectorises.
struct Peaks {
  std::int64_t ulps = 0;
  std::int64_t share = 0;
};

// A sweep spends most of its time here, so the loop has no branches: hence & and | on truth values.
// NOLINTBEGIN(readability-implicit-bool-conversion)
OGEE_TARGET_CLONES Peaks find_peaks(const Bound& bound, const float* inputs, const double* exacts, const float* results,
                                    std::size_t n) {
  constexpr std::int64_t exponent_bits = 0x7FF0'0000'0000'0000;
  const auto [allowed_ulps, tolerance, relative_from, promises] = bound;
  const double rounded_from = promises.correctly_rounded ? 0 : HUGE_VAL;  // |x| from which y is the nearest f32
  const double signed_at = promises.odd ? 0 : NAN;                        // x whose sign y keeps
  std::int64_t peak_ulps = 0;
  std::int64_t peak_share = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const double x = inputs[i];
    const double y = results[i];
    const double exact = exacts[i];
    const double size = std::abs(exact);
    const double nearest = static_cast<float>(exact);

    const auto binade = std::bit_cast<double>(std::bit_cast<std::int64_t>(exact) & exponent_bits);
    const double ulp = std::min(std::max(binade, 0x1p-126), 0x1p127) * 0x1p-23;
    const double allowed = (allowed_ulps * ulp) + (tolerance * (size >= relative_from ? size : 1));

    // Past the largest f32, the infinity of the right sign stands for everything from 2^128 up.
    const bool overflowed = (size > FLT_MAX) & (y == std::copysign(HUGE_VAL, exact));
    const double distance = overflowed ? std::max(0x1p128 - size, 0.0) : std::abs(y - exact);
    const bool both_nan = std::isnan(exact) & std::isnan(y);
    const bool finite = distance < HUGE_VAL;
    const bool broken = (y < promises.lowest) | (y > promises.highest) |
                        ((std::abs(x) >= rounded_from) & (y != nearest)) |
                        ((x == signed_at) & (std::copysign(1.0, y) != std::copysign(1.0, x)));

    const double ulps = finite ? distance / ulp : HUGE_VAL;
    const double share = (finite & !broken) ? distance / allowed : HUGE_VAL;
    peak_ulps = std::max(peak_ulps, std::bit_cast<std::int64_t>(both_nan ? 0.0 : ulps));
    peak_share = std::max(peak_share, std::bit_cast<std::int64_t>(both_nan ? 0.0 : share));
  }
  return {.ulps = peak_ulps, .share = peak_share};
}
// NOLINTEND(readability-implicit-bool-conversion)

}  // namespace

Bound bound_of(const catalogue::Function& function, ogee_accuracy tier) {
  const reference::Promises promises = reference::promises(function);
  if (promises.correctly_rounded) {
    return {.ulps = 0.5, .promises = promises};
  }
  if (tier == OGEE_FAST) {
    return {.tolerance = 1e-5, .relative_from = promises.relative_when_fast ? FLT_MIN : 1, .promises = promises};
  }
  return {.ulps = 3.5, .promises = promises};
}

Error judge(const Bound& bound, float x, double exact, float y) {
  const Peaks peaks = find_peaks(bound, &x, &exact, &y, 1);
  Error error;
  error.ulps.merge({.value = std::bit_cast<double>(peaks.ulps), .input = x});
  error.share.merge({.value = std::bit_cast<double>(peaks.share), .input = x});
  return error;
}

// Finds the chunks that hold the two peaks, and looks for their inputs only there.
Error judge(const Bound& bound, std::span<const float> x, std::span<const double> exact, std::span<const float> y) {
  constexpr std::size_t chunk = 128;
  Peaks highest;
  std::size_t ulps_at = x.size();
  std::size_t share_at = x.size();
  for (std::size_t at = 0; at < x.size(); at += chunk) {
    const Peaks peaks = find_peaks(bound, &x[at], &exact[at], &y[at], std::min(chunk, x.size() - at));
    if (peaks.ulps > highest.ulps) {
      highest.ulps = peaks.ulps;
      ulps_at = at;
    }
    if (peaks.share > highest.share) {
      highest.share = peaks.share;
      share_at = at;
    }
  }
  Error error;
  for (const std::size_t at : {ulps_at, share_at}) {
    for (std::size_t i = at; i < std::min(at + chunk, x.size()); ++i) {
      error.merge(judge(bound, x[i], exact[i], y[i]));
    }
  }
  return error;
}

}  // namespace ogee::proof
