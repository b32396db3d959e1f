#include "tools/accuracy/judge.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#ifdef OGEE_HAS_TARGET_CLONES
#define OGEE_TARGET_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define OGEE_TARGET_CLONES
#endif

namespace ogee::proof {
namespace {

constexpr std::size_t chunk_size = 128;

// Some results, and room for their errors.
struct Chunk {
  std::size_t n = 0;
  bool backward = false;
  std::array<double, chunk_size> x, y, dy, ulps, shares;

  void read(View inputs, View results, View factors, std::size_t at) {
    n = std::min(chunk_size, inputs.size() - at);
    backward = !factors.empty();
    inputs.part(at, n).widen(x.data());
    results.part(at, n).widen(y.data());
    backward ? factors.part(at, n).widen(dy.data()) : dy.fill(1);
  }
};

// The bits of two errors. They are never negative, so they order as integers, whose maximum vectorises.
struct Peaks {
  std::int64_t ulps = 0;
  std::int64_t share = 0;
};

double infinite_if(bool fault) { return fault ? HUGE_VAL : 0; }

// The power of two at or below a size that a double can hold.
template <class R>
[[gnu::always_inline]] inline double binade_of(R size) {
  const auto power =
      std::bit_cast<double>(std::bit_cast<std::int64_t>(static_cast<double>(size)) & 0x7FF0'0000'0000'0000);
  return !std::is_same_v<R, double> && power > size ? power / 2 : power;
}

// A power of two is inverted by negating its exponent, which is much quicker than dividing.
double inverse_of(double power) {
  return std::bit_cast<double>(std::bit_cast<std::int64_t>(0x1p1023) - std::bit_cast<std::int64_t>(power));
}
long double inverse_of(long double power) { return 1 / power; }

// Never NaN. Past overflow_from, the infinity of the right sign stands for everything from top up.
template <class R>
[[gnu::always_inline]] inline R distance_of(double y, R exact, double overflow_from, R top) {
  const R size = std::abs(exact);
  const R overflow = size > overflow_from ? std::copysign(R(HUGE_VAL), exact) : NAN;
  const R gap = y == overflow ? std::max<R>(top - size, 0) : std::abs(y - exact);
  return std::isnan(exact) ? infinite_if(!std::isnan(y)) : std::min<R>(HUGE_VAL, gap);
}

// An absolute bound times an infinite dy asks only for a result that is not finite. And where a limit
// meets dy as 0 times infinity, no result is wrong.
template <class R>
[[gnu::always_inline]] inline R excused(R distance, double x, double y, R exact, double factor, R absolute_bound) {
  const R unbounded = factor * absolute_bound == HUGE_VAL ? infinite_if(std::abs(y) < HUGE_VAL) : distance;
  const double extreme_dy = (factor == 0 ? 1.0 : 0.0) + (factor == HUGE_VAL ? 1.0 : 0.0);
  const double undefined = std::isnan(exact) ? extreme_dy : 0;
  return std::abs(x) * undefined == HUGE_VAL ? 0 : unbounded;
}

// A sweep spends most of its time here, so the loop is written to vectorise: it only selects between
// numbers, and never combines truth values.
template <class R>
[[gnu::always_inline]] inline Peaks grade_as(const Bound& bound, const R* __restrict exacts, Chunk& __restrict chunk) {
  const catalogue::Format format = catalogue::formats[bound.type];
  const R top = 2 * R(format.top_binade());
  const double top_binade = format.top_binade();
  const double allowed_ulps = bound.ulps;
  const double tolerance = bound.tolerance;
  const double relative_from = bound.relative_from;
  const double root_tolerance = bound.root_tolerance();
  const auto root = static_cast<R>(bound.near_root.centre);
  const auto radius = static_cast<R>(bound.near_root.radius);
  const reference::Promises promises = bound.promises;
  // Backward, the product with dy may round to infinity from just below, and need not round a limit correctly.
  const double overflow_from = chunk.backward ? top_binade : format.largest();
  const double limit_slack = chunk.backward && !promises.correctly_rounded ? 0 : HUGE_VAL;
  const double rounded_from = promises.correctly_rounded ? 0 : HUGE_VAL;  // |x| from which y is the nearest value
  const double signed_at = promises.odd ? 0 : NAN;                        // x at which the sign of y matters
  const std::size_t n = chunk.n;
  for (std::size_t i = 0; i < n; ++i) {
    const double x = chunk.x[i];
    const double y = chunk.y[i];
    const R exact = exacts[i];
    const R size = std::abs(exact);

    const R ulp = R(binade_of(std::min<R>(top_binade, std::max<R>(format.smallest_normal, size)))) * format.epsilon;
    const R coarse = ulp * (1.5 / std::numeric_limits<R>::epsilon());  // its last place is one ULP
    const R rounded = (exact + coarse) - coarse;
    const R nearest = std::abs(rounded) >= top ? rounded * HUGE_VAL : rounded;

    const double factor = std::abs(chunk.dy[i]);
    const R unit = std::min<R>(top, factor);
    const R scaled = (allowed_ulps * ulp) + (tolerance * (size >= relative_from * unit ? std::min(size, top) : unit));
    const R root_allowance = std::abs(x - root) <= radius ? root_tolerance * unit : 0;
    const R allowed = std::max(scaled, root_allowance);

    const R distance =
        excused<R>(distance_of(y, exact, overflow_from, top), x, y, exact, factor, tolerance + root_allowance);

    const R off_nearest = std::abs(exact - nearest) <= limit_slack ? std::abs(y - nearest) : 0;
    const R misrounding = std::abs(x) >= rounded_from ? off_nearest : 0;
    const R sign_kept = x == signed_at ? std::copysign(R(1), exact) * std::copysign(1.0, y) : 1;
    const double broken = infinite_if(y < promises.lowest) + infinite_if(y > promises.highest) +
                          infinite_if(misrounding > 0) + infinite_if(sign_kept < 0);

    chunk.ulps[i] = static_cast<double>(distance * inverse_of(ulp));
    chunk.shares[i] = static_cast<double>(distance / allowed) + broken;
  }
  // g++ vectorises neither loop if they are one.
  Peaks peaks{};  // without the braces, clang 19 calls a constructor that it omits from clones
  for (std::size_t i = 0; i < n; ++i) {
    peaks.ulps = std::max(peaks.ulps, std::bit_cast<std::int64_t>(chunk.ulps[i]));
    peaks.share = std::max(peaks.share, std::bit_cast<std::int64_t>(chunk.shares[i]));
  }
  return peaks;
}

OGEE_TARGET_CLONES Peaks grade_in_double(const Bound& bound, const double* exact, Chunk& chunk) {
  return grade_as(bound, exact, chunk);
}
Peaks grade(const Bound& bound, const double* exact, Chunk& chunk) { return grade_in_double(bound, exact, chunk); }
Peaks grade(const Bound& bound, const long double* exact, Chunk& chunk) { return grade_as(bound, exact, chunk); }

void merge_graded(const Chunk& chunk, Error& error) {
  for (std::size_t i = 0; i < chunk.n; ++i) {
    error.ulps.merge({.value = chunk.ulps[i], .input = chunk.x[i]});
    error.share.merge({.value = chunk.shares[i], .input = chunk.x[i]});
  }
}

// Chunks overlap by one result, so that every pair of neighbours is in some chunk.
Error judge_order(const reference::Course& course, View x, View y) {
  const auto turn = static_cast<double>(course.turn);
  Error error;
  Chunk chunk;
  for (std::size_t at = 0; at < x.size(); at += chunk_size - 1) {
    chunk.read(x, y, {}, at);
    for (std::size_t i = 1; i < chunk.n; ++i) {
      const auto [low, high] = std::minmax(chunk.x[i - 1], chunk.x[i]);
      const int beyond = low <= turn ? 0 : course.after;
      const int direction = high < turn ? course.before : beyond;
      if ((chunk.y[i] - chunk.y[i - 1]) * (chunk.x[i] - chunk.x[i - 1]) * direction < 0) {
        error.merge({.ulps = {}, .share = {.value = HUGE_VAL, .input = chunk.x[i]}, .out_of_order = true});
      }
    }
  }
  return error;
}

// Looks for inputs only in a chunk that holds a new peak.
template <class R>
Error judge_all(const Bound& bound, View x, std::span<const R> exact, View y, View dy) {
  Error error;
  Peaks highest;
  Chunk chunk;
  for (std::size_t at = 0; at < x.size(); at += chunk_size) {
    chunk.read(x, y, dy, at);
    const Peaks peaks = grade(bound, &exact[at], chunk);
    if (peaks.ulps > highest.ulps || peaks.share > highest.share) {
      highest = {std::max(highest.ulps, peaks.ulps), std::max(highest.share, peaks.share)};
      merge_graded(chunk, error);
    }
  }
  if (bound.course) {
    error.merge(judge_order(*bound.course, x, y));
  }
  return error;
}

template <class R>
std::vector<double> all_shares(const Bound& bound, View x, std::span<const R> exact, View y, View dy) {
  std::vector<double> found(x.size());
  Chunk chunk;
  for (std::size_t at = 0; at < x.size(); at += chunk_size) {
    chunk.read(x, y, dy, at);
    grade(bound, &exact[at], chunk);
    std::copy_n(chunk.shares.begin(), chunk.n, &found[at]);
  }
  return found;
}

}  // namespace

Error judge(const Bound& bound, View x, std::span<const double> exact, View y, View dy) {
  return judge_all(bound, x, exact, y, dy);
}

Error judge(const Bound& bound, View x, std::span<const long double> exact, View y, View dy) {
  return judge_all(bound, x, exact, y, dy);
}

Error judge(const Bound& bound, double x, long double exact, double y, std::optional<double> dy) {
  Chunk chunk;
  chunk.n = 1;
  chunk.backward = dy.has_value();
  chunk.x[0] = x;
  chunk.y[0] = y;
  chunk.dy[0] = dy.value_or(1);
  const auto narrow = static_cast<double>(exact);
  bound.type == OGEE_F64 ? grade(bound, &exact, chunk) : grade(bound, &narrow, chunk);
  Error error;
  merge_graded(chunk, error);
  return error;
}

std::vector<double> shares(const Bound& bound, View x, std::span<const double> exact, View y, View dy) {
  return all_shares(bound, x, exact, y, dy);
}

std::vector<double> shares(const Bound& bound, View x, std::span<const long double> exact, View y, View dy) {
  return all_shares(bound, x, exact, y, dy);
}

}  // namespace ogee::proof
