#include "bench/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {
namespace {

// Primes, to which nothing was tuned. The last outgrows the second-level cache.
constexpr std::array<Shape, 3> shapes{{{3, 7}, {7, 431}, {97, 4099}}};

constexpr std::string_view cells = "{:>6}  {:<28} {:<5} {:<9} {:<8} {:>8}  {:<22} {:>8}\n";

struct Gap {
  const Operation* operation;
  Type type;
  ogee_accuracy tier;
  Interface interface;
  double nanoseconds;
  std::string other;
  double other_nanoseconds;

  [[nodiscard]] double ratio() const { return nanoseconds / other_nanoseconds; }
};

struct Gaps {
  std::vector<Gap> to_rival;
  std::vector<Gap> to_sibling;
  std::vector<Gap> to_c;
};

// One operation's times in every type.
class Family {
 public:
  Family(const Settings& settings, std::span<const Row> rows) : settings_(settings), rows_(rows) {}

  void add_gaps(Gaps& gaps) const {
    for (const Row& row : rows_) {
      for (const ogee_accuracy tier : settings_.tiers) {
        const auto add = [&](std::vector<Gap>& list, Interface interface, const std::string& other, double its_time) {
          const Gap gap{row.operation, row.type, tier, interface, time(row.type, tier, interface), other, its_time};
          if (!std::isnan(gap.ratio())) {
            list.push_back(gap);
          }
        };
        if (const Result* rival = row.rival_of(tier)) {
          add(gaps.to_rival, Interface::c, rival->contender->name, rival->nanoseconds);
        } else if (const auto [type, like] = sibling(row.type, tier); type != row.type || like != tier) {
          add(gaps.to_sibling, Interface::c, fmt::format("{} {}", name_of(type), catalogue::tier_name(like)),
              time(type, like, Interface::c));
        }
        add(gaps.to_c, Interface::cpp, "the C call", time(row.type, tier, Interface::c));
        add(gaps.to_c, Interface::general, "the C call", time(row.type, tier, Interface::c));
      }
    }
  }

 private:
  // Every type answers to f32. There, fast answers to standard, and strict to f64, in which it works.
  static std::pair<Type, ogee_accuracy> sibling(Type type, ogee_accuracy tier) {
    if (type != Type::f32) {
      return {Type::f32, type == Type::f64 ? OGEE_STANDARD : tier};
    }
    return {tier == OGEE_STRICT ? Type::f64 : Type::f32, OGEE_STANDARD};
  }

  // NaN for what was not timed.
  [[nodiscard]] double time(Type type, ogee_accuracy tier, Interface interface) const {
    const std::vector<ogee_accuracy>& tiers = settings_.tiers;
    const auto row = std::ranges::find(rows_, type, &Row::type);
    const std::size_t index = std::ranges::find(tiers, tier) - tiers.begin();
    if (row == rows_.end() || index == tiers.size()) {
      return std::nan("");
    }
    return row->tiers[(static_cast<std::size_t>(interface) * tiers.size()) + index].nanoseconds;
  }

  const Settings& settings_;
  std::span<const Row> rows_;
};

void print_gaps(std::string_view title, std::vector<Gap> gaps, std::size_t worst) {
  if (gaps.empty()) {
    return;
  }
  std::ranges::sort(gaps, std::greater(), &Gap::ratio);
  double logs = 0;
  for (const Gap& gap : gaps) {
    logs += std::log(gap.ratio());
  }
  fmt::print("\n{}: {} cases, {} of them behind; geometric mean {:.2f}\n", title, gaps.size(),
             std::ranges::count_if(gaps, [](const Gap& gap) { return gap.ratio() > 1; }),
             std::exp(logs / static_cast<double>(gaps.size())));
  fmt::print(cells, "gap", "function", "type", "tier", "through", "ns", "against", "its ns");
  for (const Gap& gap : std::span(gaps).first(std::min(worst, gaps.size()))) {
    fmt::print(cells, fmt::format("{:.2f}", gap.ratio()), gap.operation->name, name_of(gap.type),
               catalogue::tier_name(gap.tier), name_of(gap.interface), fmt::format("{:.3f}", gap.nanoseconds),
               gap.other, fmt::format("{:.3f}", gap.other_nanoseconds));
  }
}

}  // namespace

void print_survey(Settings settings, const std::string& backend, std::size_t worst) {
  settings.interfaces = {Interface::c, Interface::cpp, Interface::general};
  settings.error_inputs = ErrorInputs::none;
  Comparison comparison(settings, backend);
  fmt::print(
      "ogee {} on {}: ns per element, best of up to {} interleaved rounds.\n"
      "A gap is ogee's time over the other's, so above 1 ogee is behind.\n",
      ogee_version(), backend, settings.rounds);

  for (const Shape shape : shapes) {
    fmt::print("\n== {} elements, or {} rows of {}\n", shape.size(), shape.rows, shape.cols);
    std::fflush(stdout);
    Gaps gaps;
    // A run for each operation keeps its arrays in the cache.
    for (const Operation* operation : settings.operations) {
      std::vector<Row> rows;
      rows.reserve(settings.types.size());
      for (const Type type : settings.types) {
        rows.push_back({operation, operation->has_rows() ? shape : Shape{.cols = shape.size()}, type});
      }
      comparison.measure(rows);
      Family(settings, rows).add_gaps(gaps);
    }
    comparison.release();
    print_gaps("Against the fastest rival", gaps.to_rival, worst);
    print_gaps("With no rival, against the nearest sibling", gaps.to_sibling, worst);
    print_gaps("The other interfaces against C", gaps.to_c, worst);
  }
}

}  // namespace ogee::bench
