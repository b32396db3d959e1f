#include "bench/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace ogee::bench {
namespace {

// A line is a label, a group of cells for each tier, and a rival.
constexpr std::string_view label_cells = "{:<14} {:<8} {:>8} {:>6} {:>6}";
constexpr std::string_view tier_cells = " | {:>8} {:>6} {:>7}";
constexpr std::string_view rival_cells = " | {:<13} {:>6} {:>7} {:>7}";

std::string describe_values(const Settings& settings) {
  if (!settings.tensor.empty()) {
    return fmt::format("runs from across the file's {} values", settings.tensor.size());
  }
  switch (settings.distribution) {
    case Distribution::normal:
      return fmt::format("N(0, {}^2)", settings.sigma);
    case Distribution::tail:
      return "the far tail";
    case Distribution::subnormal:
      return "subnormals";
    case Distribution::nan:
      break;
  }
  return "NaNs";
}

std::string describe_error_inputs(const Settings& settings) {
  if (settings.error_inputs == ErrorInputs::timed) {
    return "the timed values";
  }
  return settings.tensor.empty() ? fmt::format("one float in {}", error_stride) : "all of the file's values";
}

std::string marked_name(const Contender& rival) { return rival.name + (rival.kind == Kind::inlined_loop ? "~" : ""); }

std::string time_cell(double nanoseconds) { return fmt::format("{:.{}f}", nanoseconds, nanoseconds < 10 ? 3 : 1); }

std::string copy_cell(const Row& row, Kind kind) {
  const auto copy = std::ranges::find(row.copies, kind, [](const Result& result) { return result.contender->kind; });
  return copy == row.copies.end() ? "-" : time_cell(copy->nanoseconds);
}

std::string ratio_cell(double ratio) { return std::isnan(ratio) ? "-" : fmt::format("{:.2f}x", ratio); }

std::string error_cell(const Result& result, proof::Worst proof::Error::* measure) {
  if (!result.error) {
    return "-";
  }
  const double value = ((*result.error).*measure).value;
  if (value < 1e4) {
    return fmt::format("{:.{}f}", value, value < 100 ? 2 : 0);
  }
  return fmt::format("{:.1e}", value);
}

// NaN where no rival has the function.
double ratio(const Row& row, std::size_t tier) {
  return row.rivals.empty() ? std::nan("") : row.rivals.front().nanoseconds / row.tiers[tier].nanoseconds;
}

double mean_ratio(std::span<const Row> rows, std::size_t tier) {
  double logs = 0;
  double count = 0;
  for (const Row& row : rows) {
    if (!row.rivals.empty()) {
      logs += std::log(ratio(row, tier));
      ++count;
    }
  }
  return std::exp(logs / count);
}

void print_row(const Settings& settings, std::string_view backend, std::size_t size, const Row& row) {
  std::string line = fmt::format(label_cells, row.function, backend, size, copy_cell(row, Kind::inlined_loop),
                                 copy_cell(row, Kind::library_call));
  for (std::size_t i = 0; i < row.tiers.size(); ++i) {
    const auto measure = settings.tiers[i] == OGEE_FAST ? &proof::Error::share : &proof::Error::ulps;
    line += fmt::format(tier_cells, time_cell(row.tiers[i].nanoseconds), ratio_cell(ratio(row, i)),
                        error_cell(row.tiers[i], measure));
  }
  if (row.rivals.empty()) {
    fmt::print("{} | none\n", line);
  }
  for (const Result& rival : row.rivals) {
    fmt::print("{}{}\n", line,
               fmt::format(rival_cells, marked_name(*rival.contender), time_cell(rival.nanoseconds),
                           error_cell(rival, &proof::Error::ulps), error_cell(rival, &proof::Error::share)));
    line.assign(line.size(), ' ');
  }
}

}  // namespace

void print_heading(const Settings& settings, std::span<const Contender> rivals) {
  fmt::print("ogee {}: ns per element on one thread, best of up to {} interleaved rounds, on {}{}{}.\n", ogee_version(),
             settings.rounds, describe_values(settings), settings.placement.unaligned ? ", unaligned" : "",
             settings.placement.in_place ? ", in place" : "");
  fmt::print("A ratio is the fastest rival's time over ogee's, so above 1 ogee is ahead.\n");
  if (settings.error_inputs != ErrorInputs::none) {
    fmt::print(
        "Errors are the largest on {}: in ULPs, and as a share of the fast tier's bound\n"
        "(inf for a wrong NaN, limit, range or sign of zero).\n",
        describe_error_inputs(settings));
  }
  for (const Kind kind : {Kind::library_call, Kind::inlined_loop}) {
    std::vector<std::string> names;
    for (const Contender& rival : rivals) {
      if (rival.kind == kind && !rival.version.empty()) {
        names.push_back(fmt::format("{} {}", rival.name, rival.version));
      }
    }
    if (kind == Kind::library_call) {
      fmt::print("Library calls: {}.\n", names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", ")));
    } else if (!settings.library_calls_only) {
      fmt::print("Inlined loops (~): {}.\n", fmt::join(names, ", "));
    }
  }

  std::string line = fmt::format(label_cells, "function", "back end", "size", "copy", "memcpy");
  for (const ogee_accuracy tier : settings.tiers) {
    line += fmt::format(tier_cells, catalogue::tier_name(tier), "ratio", tier == OGEE_FAST ? "share" : "ULP");
  }
  fmt::print("\n{}{}\n", line, fmt::format(rival_cells, "fastest rival", "ns", "ULP", "share"));
}

void print_rows(const Settings& settings, std::string_view backend, std::size_t size, std::span<const Row> rows) {
  for (const Row& row : rows) {
    print_row(settings, backend, size, row);
  }
  if (rows.size() > 1) {
    std::string line = fmt::format(label_cells, "geometric mean", backend, size, "", "");
    for (std::size_t tier = 0; tier < settings.tiers.size(); ++tier) {
      line += fmt::format(tier_cells, "", ratio_cell(mean_ratio(rows, tier)), "");
    }
    fmt::print("{} |\n\n", line);
  }
  std::fflush(stdout);
}

}  // namespace ogee::bench
