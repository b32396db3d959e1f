#include "tools/accuracy/samples.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include "tools/reference/reference.hpp"

namespace ogee::proof {
namespace {

// A value's place among the values of its type: 0 for +0, -1 for -0, and 1 more for each step up.
using Rank = std::int64_t;

class Sampler {
 public:
  explicit Sampler(const catalogue::Task& task) : task_(task), format_(task.format()) {
    if (task.pass.backward) {
      task_.pass.dy = 1;
    }
    limits_ = {exact(-HUGE_VAL), exact(HUGE_VAL)};
  }

  void add_binades(std::size_t count) {
    const int highest = std::ilogb(format_.largest());
    const int lowest = std::ilogb(format_.smallest());
    const int step = 1 + static_cast<int>(4 * static_cast<std::size_t>(highest - lowest) / (count + 1));
    for (int exponent = lowest; exponent <= highest; exponent += step) {
      add_both_signs(rank_of(std::ldexp(1.0, exponent)));
    }
    for (const double size : {format_.smallest(), format_.smallest_normal, 0.5, 1.0, HUGE_VAL}) {
      add_both_signs(rank_of(size));
    }
  }

  void add_spread(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      add(static_cast<Rank>(random_()) >> (64 - format_.bits()));
    }
  }

  // Up to 2^11, past which e^-x is lost even beside the largest dy.
  void add_bends(std::size_t count) {
    const std::size_t parameters = task_.function->parameters.size();
    for (std::size_t i = 0; i < count; ++i) {
      double x = value_of(between(rank_of(0x1p-6), rank_of(0x1p11))) * (random_() % 2 == 0 ? 1 : -1);
      if (parameters > 0 && i % 2 == 0) {
        const double scale = task_.parameters.at(random_() % parameters);
        const std::array scaled{x * scale, x / scale, task_.parameters[0] + (x * scale)};
        x = scaled.at(random_() % scaled.size());
      }
      add(rank_of(x));
    }
  }

  void add_clusters(std::size_t count) {
    const std::vector<Rank> centres = boundaries();
    for (const Rank centre : centres) {
      for (Rank step = -2; step <= 2; ++step) {
        add(centre + step);
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Rank reach = Rank{4} << (random_() % static_cast<unsigned>(format_.digits - 3));  // under a binade
      add(centres[i % centres.size()] + between(-reach, reach));
    }
  }

  catalogue::Array finish() {
    std::ranges::sort(ranks_);
    ranks_.erase(std::ranges::unique(ranks_).begin(), ranks_.end());
    const std::array nans{format_.encode(NAN), format_.infinity_bits() + 1, ~std::uint64_t{0}};
    catalogue::Array values(task_.type, ranks_.size() + nans.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      values.set_bits(i, i < ranks_.size() ? pattern_of(ranks_[i]) : nans.at(i - ranks_.size()));
    }
    return values;
  }

 private:
  [[nodiscard]] Rank rank_of(double value) const {
    const auto size = static_cast<Rank>(format_.encode(std::isnan(value) ? 0 : std::abs(value)));
    return std::signbit(value) ? ~size : size;
  }
  [[nodiscard]] std::uint64_t pattern_of(Rank rank) const {
    return rank < 0 ? static_cast<std::uint64_t>(~rank) | format_.sign_bit() : static_cast<std::uint64_t>(rank);
  }
  [[nodiscard]] double value_of(Rank rank) const { return format_.decode(pattern_of(rank)); }

  Rank between(Rank low, Rank high) {
    return low + static_cast<Rank>(random_() % static_cast<std::uint64_t>(high - low));
  }

  void add(Rank rank) {
    const auto infinity = static_cast<Rank>(format_.infinity_bits());
    ranks_.push_back(std::clamp(rank, ~infinity, infinity));
  }

  // A value and the one below it.
  void add_both_signs(Rank rank) { ranks_.insert(ranks_.end(), {rank, rank - 1, ~rank, ~(rank - 1)}); }

  [[nodiscard]] long double exact(double x) const {
    const double dy = 1;
    long double result = 0;
    reference::evaluate(task_, {&x, 1}, {&dy, 1}, {&result, 1});
    return result;
  }

  // Differs between the two sides of a boundary.
  [[nodiscard]] int kind_of(Rank rank) const {
    const double x = value_of(rank);
    const long double result = exact(x);
    const long double least = format_.smallest();
    const std::array<long double, 5> levels{least / format_.largest(), least / 2, format_.smallest_normal,
                                            format_.largest(), format_.largest() / least};
    const auto band = std::ranges::count_if(levels, [&](long double level) { return std::abs(result) > level; });
    const auto is_near = [&](long double other) {
      return std::abs(result - other) < std::abs(other) * format_.epsilon / 2;
    };
    const bool saturated = is_near(limits_[0]) || is_near(limits_[1]) || is_near(x);
    return std::isnan(result) ? -1 : static_cast<int>((4 * band) + (result < 0 ? 2 : 0) + (saturated ? 1 : 0));
  }

  // Bisects between those of some thousand samples so far that differ in kind.
  std::vector<Rank> boundaries() {
    std::vector<Rank> found{0};
    const reference::Interval root = reference::near_root(task_);
    for (const long double point :
         {reference::course(task_).turn, root.centre - root.radius, root.centre + root.radius}) {
      found.push_back(rank_of(static_cast<double>(point)));
    }
    for (const double parameter : task_.parameters) {
      found.insert(found.end(), {rank_of(parameter), rank_of(-parameter)});
    }
    std::ranges::sort(ranks_);
    const std::size_t step = 1 + (ranks_.size() / 2000);
    Rank low = ranks_.front();
    int kind = kind_of(low);
    for (std::size_t i = step; i < ranks_.size(); i += step) {
      const int next_kind = kind_of(ranks_[i]);
      for (int crossed = 0; kind != next_kind && crossed < 8; ++crossed) {
        low = first_unlike(kind, low, ranks_[i]);
        kind = kind_of(low);
        found.push_back(low);
      }
      low = ranks_[i];
      kind = next_kind;
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
  }

  [[nodiscard]] Rank first_unlike(int kind, Rank low, Rank high) const {
    while (low + 1 < high) {
      const Rank middle = std::midpoint(low, high);
      (kind_of(middle) == kind ? low : high) = middle;
    }
    return high;
  }

  catalogue::Task task_;
  catalogue::Format format_;
  std::array<long double, 2> limits_{};
  std::vector<Rank> ranks_;
  std::mt19937_64 random_{1};
};

}  // namespace

catalogue::Array samples(const catalogue::Task& task, std::size_t count) {
  Sampler sampler(task);
  sampler.add_binades(count / 6);
  sampler.add_spread(count / 6);
  sampler.add_bends(count / 2);
  sampler.add_clusters(count / 4);
  return sampler.finish();
}

}  // namespace ogee::proof
