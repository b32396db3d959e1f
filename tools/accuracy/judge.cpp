#include "tools/accuracy/judge.hpp"

#include <algorithm>
#include <array>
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

constexpr std::size_t chunk = 128;

// The bits of two errors. They are never negative, so they order as integers, whose maximum vectorises.
struct Peaks {
  std::int64_t ulps = 0;
  std::int64_t share = 0;
};

double infinite_if(bool fault) { return fault ? HUGE_VAL : 0; }

// Never NaN. Past overflow_from, the infinity of the right sign stands for everything from 2^128 up.
[[gnu::always_inline]] inline double distance_of(double y, double exact, double overflow_from) {
  const double size = std::abs(exact);
  const double overflow = size > overflow_from ? std::copysign(HUGE_VAL, exact) : NAN;
  const double gap = y == overflow ? std::max(0x1p128 - size, 0.0) : std::abs(y - exact);
  return std::isnan(exact) ? infinite_if(!std::isnan(y)) : std::min(HUGE_VAL, gap);
}

// An absolute bound times an infinite dy asks only for a result that is not finite. And where a limit
// meets dy as 0 times infinity, no result is wrong.
[[gnu::always_inline]] inline double excused(double distance, double x, double y, double exact, double factor,
                                             double absolute_bound) {
  const double unbounded = factor * absolute_bound == HUGE_VAL ? infinite_if(std::abs(y) < HUGE_VAL) : distance;
  const double extreme_dy = (factor == 0 ? 1.0 : 0.0) + (factor == HUGE_VAL ? 1.0 : 0.0);
  const double undefined = std::isnan(exact) ? extreme_dy : 0;
  return std::abs(x) * undefined == HUGE_VAL ? 0 : unbounded;
}

// For at most one chunk. A sweep spends most of its time here, so the loop is written to vectorise:
// it only selects between numbers, and never combines truth values.
OGEE_TARGET_CLONES Peaks find_peaks(const Bound& bound, const float* inputs, const double* exacts, const float* results,
                                    const float* dys, std::size_t n) {
  constexpr std::int64_t exponent_bits = 0x7FF0'0000'0000'0000;
  const auto [allowed_ulps, tolerance, relative_from, promises, near_root] = bound;
  static constexpr auto ones = [] {
    std::array<float, chunk> values{};
    values.fill(1);
    return values;
  }();
  const float* factors = dys != nullptr ? dys : ones.data();
  // Backward, the product with dy may round to infinity from just below, and need not round a limit correctly.
  const double overflow_from = dys != nullptr ? 0x1p127 : FLT_MAX;
  const double limit_slack = dys != nullptr && !promises.correctly_rounded ? 0 : HUGE_VAL;
  const double rounded_from = promises.correctly_rounded ? 0 : HUGE_VAL;  // |x| from which y is the nearest f32
  const double signed_at = promises.odd ? 0 : NAN;                        // x at which the sign of y matters
  std::array<double, chunk> ulps;
  std::array<double, chunk> shares;
  for (std::size_t i = 0; i < n; ++i) {
    const double x = inputs[i];
    const double y = results[i];
    const double exact = exacts[i];
    const double size = std::abs(exact);
    const double nearest = static_cast<float>(exact);

    const auto binade = std::bit_cast<double>(std::bit_cast<std::int64_t>(exact) & exponent_bits);
    const double ulp = std::min(std::max(binade, 0x1p-126), 0x1p127) * 0x1p-23;
    // A power of two is inverted by negating its exponent, which is much quicker than dividing.
    const auto per_ulp =
        std::bit_cast<double>(std::bit_cast<std::int64_t>(0x1p1023) - std::bit_cast<std::int64_t>(ulp));
    const double factor = std::abs(factors[i]);
    const double unit = std::min(0x1p128, factor);
    const double scaled =
        (allowed_ulps * ulp) + (tolerance * (size >= relative_from * unit ? std::min(size, 0x1p128) : unit));
    const double root_allowance = std::abs(x - near_root.centre) <= near_root.radius ? 0x1p-24 * unit : 0;
    const double allowed = std::max(scaled, root_allowance);

    const double distance =
        excused(distance_of(y, exact, overflow_from), x, y, exact, factor, tolerance + root_allowance);

    const double off_nearest = std::abs(exact - nearest) <= limit_slack ? std::abs(y - nearest) : 0;
    const double misrounding = std::abs(x) >= rounded_from ? off_nearest : 0;
    const double sign_kept = x == signed_at ? std::copysign(1.0, exact) * std::copysign(1.0, y) : 1;
    const double broken = infinite_if(y < promises.lowest) + infinite_if(y > promises.highest) +
                          infinite_if(misrounding > 0) + infinite_if(sign_kept < 0);

    ulps[i] = distance * per_ulp;
    shares[i] = (distance / allowed) + broken;
  }
  // g++ vectorises neither loop if they are one.
  Peaks peaks{};  // without the braces, clang 19 calls a constructor that it omits from clones
  for (std::size_t i = 0; i < n; ++i) {
    peaks.ulps = std::max(peaks.ulps, std::bit_cast<std::int64_t>(ulps[i]));
    peaks.share = std::max(peaks.share, std::bit_cast<std::int64_t>(shares[i]));
  }
  return peaks;
}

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

Bound bound_of(const catalogue::Function& function, ogee_accuracy tier, const catalogue::Arguments& arguments,
               const catalogue::Pass& pass) {
  if (!pass.backward) {
    return bound_of(function, tier);
  }
  if (reference::promises(function).correctly_rounded) {
    return {.ulps = 0.5, .promises = {.correctly_rounded = true}};
  }
  if (tier == OGEE_FAST) {
    return {.ulps = 1, .tolerance = 1e-5, .promises = {}};
  }
  return {.ulps = 4.5, .promises = {}, .near_root = reference::near_root(function, arguments)};
}

Error judge(const Bound& bound, float x, double exact, float y, std::optional<float> dy) {
  const Peaks peaks = find_peaks(bound, &x, &exact, &y, dy ? &*dy : nullptr, 1);
  Error error;
  error.ulps.merge({.value = std::bit_cast<double>(peaks.ulps), .input = x});
  error.share.merge({.value = std::bit_cast<double>(peaks.share), .input = x});
  return error;
}

// Finds the chunks that hold the two peaks, and looks for their inputs only there.
Error judge(const Bound& bound, std::span<const float> x, std::span<const double> exact, std::span<const float> y,
            std::span<const float> dy) {
  Peaks highest;
  std::size_t ulps_at = x.size();
  std::size_t share_at = x.size();
  for (std::size_t at = 0; at < x.size(); at += chunk) {
    const Peaks peaks =
        find_peaks(bound, &x[at], &exact[at], &y[at], dy.empty() ? nullptr : &dy[at], std::min(chunk, x.size() - at));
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
      error.merge(judge(bound, x[i], exact[i], y[i], dy.empty() ? std::nullopt : std::optional(dy[i])));
    }
  }
  return error;
}

}  // namespace ogee::proof
