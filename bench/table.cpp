#include "bench/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "bench/errors.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {
namespace {

// A line is a label, a group of cells for each tier, and a rival.
constexpr std::string_view label_cells = "{:<{}} {:<5} {:<8} {:>11} {:>6} {:>6}";
constexpr std::string_view tier_cells = " | {:>8} {:>6} {:>7}";
constexpr std::string_view rival_cells = " | {:<13} {:>6} {:>7} {:>7}";

constexpr std::string_view mean_label = "geometric mean";

std::string label(const Settings& settings, std::string_view function, std::string_view type, std::string_view backend,
                  std::string_view size, std::string_view copy = "", std::string_view memcpy = "") {
  std::size_t width = mean_label.size();
  for (const Operation* operation : settings.operations) {
    width = std::max(width, operation->name.size());
  }
  return fmt::format(label_cells, function, width, type, backend, size, copy, memcpy);
}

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
  const auto swept = [](const Operation* operation) { return can_sweep(*operation); };
  if (settings.error_inputs == ErrorInputs::timed || std::ranges::none_of(settings.operations, swept)) {
    return "the timed values";
  }
  std::vector<std::string> inputs;
  inputs.reserve(settings.types.size());
  for (const Type type : settings.types) {
    inputs.push_back(fmt::format("{} in {}", swept_inputs(type), name_of(type)));
  }
  return (settings.tensor.empty() ? fmt::format("{}", fmt::join(inputs, ", ")) : "all of the file's values") +
         (std::ranges::all_of(settings.operations, swept) ? "" : " for F and F_grad, else the timed values");
}

std::string shape_cell(const Row& row) {
  const auto [rows, cols, inner] = row.shape;
  if (!row.operation->has_rows()) {
    return std::to_string(cols);
  }
  return inner == 1 ? fmt::format("{}x{}", rows, cols) : fmt::format("{}x{}x{}", rows, cols, inner);
}

std::string marked_name(const Contender& rival) { return rival.name + (rival.kind == Kind::inlined_loop ? "~" : ""); }

std::string time_cell(double nanoseconds) {
  return std::isnan(nanoseconds) ? "-" : fmt::format("{:.{}f}", nanoseconds, nanoseconds < 10 ? 3 : 1);
}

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

// NaN where either side lacks the function.
double ratio(const Settings& settings, const Row& row, std::size_t tier) {
  const Result* rival = settings.threads > 1 ? row.rival_of(OGEE_STANDARD) : row.rival_of(settings.tiers[tier]);
  return rival == nullptr ? std::nan("") : rival->nanoseconds / row.tiers[tier].nanoseconds;
}

void print_summary(const Settings& settings, std::string_view backend, std::span<const Row> rows) {
  std::string means;
  std::string leasts;
  std::size_t most = 0;
  for (std::size_t tier = 0; tier < settings.tiers.size(); ++tier) {
    std::size_t count = 0;
    double logs = 0;
    double least = std::nan("");
    for (const Row& row : rows) {
      if (const double value = ratio(settings, row, tier); !std::isnan(value)) {
        ++count;
        logs += std::log(value);
        least = std::fmin(least, value);
      }
    }
    means += fmt::format(tier_cells, fmt::format("of {}", count),
                         ratio_cell(std::exp(logs / static_cast<double>(count))), "");
    leasts += fmt::format(tier_cells, "", ratio_cell(least), "");
    most = std::max(most, count);
  }
  if (most >= 2) {
    const std::string_view type = name_of(rows.front().type);
    fmt::print("{}{} |\n{}{} |\n\n", label(settings, mean_label, type, backend, ""), means,
               label(settings, "least", type, backend, ""), leasts);
  }
}

void print_row(const Settings& settings, std::string_view backend, const Row& row) {
  std::string line = label(settings, row.operation->name, name_of(row.type), backend, shape_cell(row),
                           copy_cell(row, Kind::inlined_loop), copy_cell(row, Kind::library_call));
  for (std::size_t i = 0; i < row.tiers.size(); ++i) {
    const auto measure = settings.tiers[i] == OGEE_FAST ? &proof::Error::share : &proof::Error::ulps;
    line += fmt::format(tier_cells, time_cell(row.tiers[i].nanoseconds), ratio_cell(ratio(settings, row, i)),
                        error_cell(row.tiers[i], measure));
  }
  std::vector<Result> rivals = row.rivals;
  rivals.insert(rivals.end(), row.strict_rivals.begin(), row.strict_rivals.end());
  if (rivals.empty()) {
    fmt::print("{} | none\n", line);
  }
  for (const Result& rival : rivals) {
    fmt::print("{}{}\n", line,
               fmt::format(rival_cells, marked_name(*rival.contender), time_cell(rival.nanoseconds),
                           error_cell(rival, &proof::Error::ulps), error_cell(rival, &proof::Error::share)));
    line.assign(line.size(), ' ');
  }
}

// Calls `use` with each run of rows that agree in one member.
void for_each_run(std::span<const Row> rows, auto Row::* member, const auto& use) {
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last = std::find_if(first, rows.end(), [&](const Row& row) { return row.*member != (*first).*member; });
    use(std::span(first, last));
    first = last;
  }
}

}  // namespace

void print_heading(const Settings& settings, std::span<const Contender> rivals) {
  fmt::print("ogee {}: ns per element on {}, best of up to {} interleaved rounds, on {}{}{}.\n", ogee_version(),
             settings.threads == 1 ? "one thread" : fmt::format("{} threads", settings.threads), settings.rounds,
             describe_values(settings), settings.placement.unaligned ? ", unaligned" : "",
             settings.placement.in_place ? ", in place" : "");
  fmt::print("A ratio is the fastest rival's time over ogee's, so above 1 ogee is ahead.\n");
  if (std::ranges::count(settings.tiers, OGEE_STRICT) != 0) {
    fmt::print("Outside f64, the strict tier meets only rivals that promise 1 ULP.\n");
  }
  if (settings.error_inputs != ErrorInputs::none) {
    fmt::print(
        "Errors are the largest on {}.\nThey are in ULPs or quantised steps, and as a share of the fast tier's bound\n"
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
    } else if (!names.empty()) {
      fmt::print("Inlined loops (~): {}.\n", fmt::join(names, ", "));
    }
  }

  std::string line = label(settings, "function", "type", "back end", "size", "copy", "memcpy");
  for (const ogee_accuracy tier : settings.tiers) {
    line += fmt::format(tier_cells, catalogue::tier_name(tier), "ratio", tier == OGEE_FAST ? "share" : "ULP");
  }
  fmt::print("\n{}{}\n", line, fmt::format(rival_cells, "fastest rival", "ns", "ULP", "share"));
}

void print_rows(const Settings& settings, std::string_view backend, std::span<const Row> rows) {
  for_each_run(rows, &Row::type, [&](std::span<const Row> of_type) {
    for_each_run(of_type, &Row::operation, [&](std::span<const Row> of_operation) {
      for (const Row& row : of_operation) {
        print_row(settings, backend, row);
      }
      if (of_operation.size() != of_type.size()) {
        print_summary(settings, backend, of_operation);
      }
    });
    print_summary(settings, backend, of_type);
  });
  std::fflush(stdout);
}

}  // namespace ogee::bench
