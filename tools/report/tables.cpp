#include "tools/report/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <set>
#include <utility>

namespace ogee::report {
namespace {

using Kernels = std::vector<const Kernel*>;

// In the order in which their keys first appear.
template <class Key>
std::vector<Kernels> group(const Kernels& kernels, Key key) {
  std::map<std::string, std::size_t> places;
  std::vector<Kernels> groups;
  for (const Kernel* kernel : kernels) {
    const std::size_t place = places.try_emplace(std::invoke(key, *kernel), places.size()).first->second;
    groups.resize(places.size());
    groups[place].push_back(kernel);
  }
  return groups;
}

bool has_share(const Kernel* kernel) { return !std::isnan(kernel->error.share.value.value); }

std::string ratio_cell(double ratio) { return std::isnan(ratio) ? "-" : fmt::format("{:.2f}x", ratio); }

std::string error_cell(const Kernel& kernel) {
  if (std::isnan(kernel.held_error().value)) {
    return "-";
  }
  const std::string error = figure(kernel.held_error()) + (kernel.is_held_to_ulps() ? " ULP" : " of bound");
  return kernel.is_past_bound() ? error + ", FAIL" : error;
}

std::string coverage_cell(const Kernels& kernels) {
  std::map<std::string_view, int> counts;
  for (const Kernel* kernel : kernels) {
    const char* judged = kernel->error.swept ? "swept" : "sampled";
    ++counts[kernel->error.inputs == 0 ? "timed only" : judged];
  }
  std::string cell;
  for (const auto& [coverage, count] : counts) {
    cell += fmt::format("{}{} {}", cell.empty() ? "" : ", ", count, coverage);
  }
  return cell;
}

// With the digits that `ogee eval` needs to find the same value.
std::string input_cell(const Kernel& kernel, const Worst& worst) {
  if (!(worst.value.value > 0)) {
    return "-";
  }
  const double x = worst.input.value;
  return kernel.type == "f64" ? fmt::format("{}", x) : fmt::format("{:.9g}", x);
}

Table machine_table(const Report& report) {
  std::vector<std::string> rivals;
  rivals.reserve(report.rivals.size());
  for (const Rival& rival : report.rivals) {
    rivals.push_back(fmt::format("{} ({})", rival.name, rival.version));
  }
  const Machine& machine = report.machine;
  return {"Machine",
          {"", ""},
          {{"processor", fmt::format("{}, {} logical cores", machine.cpu, machine.cores)},
           {"back end", machine.backend},
           {"system", machine.system},
           {"build", fmt::format("ogee {}, {}", report.ogee, machine.compiler)},
           {"rivals", rivals.empty() ? "none" : fmt::format("{}", fmt::join(rivals, ", "))},
           {"measured", report.date}}};
}

std::vector<std::string> notes(const Report& report) {
  std::vector<std::string> core;
  for (const Function& function : report.functions) {
    if (function.core) {
      core.push_back(function.name);
    }
  }
  return {
      fmt::format("Times are nanoseconds an element on one thread, the best of many short rounds. A speed-up is the "
                  "fastest rival's time over ogee's at {} elements, whatever that rival's error, so above 1x ogee is "
                  "ahead. Outside f64, the strict tier meets only rivals that are within 1 ULP.",
                  size_name(report.summary_size)),
      fmt::format("Means are geometric. The core functions are those that most rivals tune ({}). The mean of all is "
                  "flattered by functions whose only rival is a plain loop over libm.",
                  core.empty() ? "none here" : fmt::format("{}", fmt::join(core, ", "))),
      "Errors are the worst found against the exact function, in units in the last place (ULP) or as a share of the "
      "tier's bound; rivals are set against the fast tier's. That bound is absolute for results below 1, so the fast "
      "tier may be millions of ULP off near 0. An error of inf is a wrong NaN, infinity, range or sign of zero. Swept "
      "means every input of the type, and sampled means some of them."};
}

// The tables of one back end and type.
class Tabulator {
 public:
  Tabulator(const Report& report, const Kernels& kernels) : report_(report), kernels_(kernels) {
    for (const Kernel* kernel : kernels) {
      if (kernel->is_ours()) {
        ours_.push_back(kernel);
        continue;
      }
      enter(fastest_rivals_, kernel);
      const auto rival = std::ranges::find(report.rivals, kernel->library, &Rival::name);
      if (kernel->type == "f64" || (rival != report.rivals.end() && rival->strict)) {
        enter(fastest_strict_rivals_, kernel);
      }
    }
  }

  [[nodiscard]] View view() const {
    const Kernel& first = *kernels_.front();
    View view{first.backend, first.type, summary(), {}};
    view.summary.title = first.backend + ", " + first.type;
    for (const Kernels& kernels : group(kernels_, &Kernel::function)) {
      view.functions[kernels.front()->function] = details(kernels);
      view.functions[kernels.front()->function].title = view.summary.title;
    }
    return view;
  }

  void add_overview(Table& overview) const {
    for (const Kernels& tier : group(ours_, &Kernel::tier)) {
      const Kernel& first = *tier.front();
      const auto failed = std::ranges::count_if(tier, &Kernel::is_past_bound);
      const char* passed = std::ranges::any_of(tier, has_share) ? "ok" : "-";
      Kernels core = tier;
      std::erase_if(core, [&](const Kernel* kernel) {
        return !std::ranges::find(report_.functions, kernel->function, &Function::name)->core;
      });
      const auto [mean, least] = speed_ups(tier);
      const Kernel& worst = *std::ranges::max(tier, {}, [](const Kernel* kernel) {
        return std::fmax(kernel->held_error().value, -1);  // NaN comes last
      });
      overview.rows.push_back({first.backend, first.type, first.tier, ratio_cell(speed_ups(core).first),
                               ratio_cell(mean), ratio_cell(least), error_cell(worst), worst.function,
                               coverage_cell(tier), failed == 0 ? passed : fmt::format("{} FAIL", failed)});
    }
  }

 private:
  using ByFunction = std::map<std::string, const Kernel*>;

  void enter(ByFunction& fastest, const Kernel* rival) const {
    if (const Kernel*& holder = fastest[rival->function]; !holder || ns(rival) < ns(holder)) {
      holder = rival;
    }
  }

  [[nodiscard]] double ns(const Kernel* kernel) const { return kernel->time_at(report_.summary_size)->ns; }

  // NaN where no rival has the function.
  [[nodiscard]] double speed_up(const Kernel* kernel) const {
    const ByFunction& rivals = kernel->tier == "strict" ? fastest_strict_rivals_ : fastest_rivals_;
    const auto rival = rivals.find(kernel->function);
    return rival == rivals.end() ? NAN : ns(rival->second) / ns(kernel);
  }

  // The mean and the least.
  [[nodiscard]] std::pair<double, double> speed_ups(const Kernels& kernels) const {
    double logs = 0;
    double count = 0;
    double least = NAN;
    for (const Kernel* kernel : kernels) {
      if (const double ratio = speed_up(kernel); !std::isnan(ratio)) {
        logs += std::log(ratio);
        least = std::fmin(least, ratio);
        ++count;
      }
    }
    return {count == 0 ? NAN : std::exp(logs / count), least};
  }

  [[nodiscard]] Table summary() const {
    const std::vector<Kernels> tiers = group(ours_, &Kernel::tier);
    Table table{.title = {}, .head = {"function"}, .rows = {}};
    for (const Kernels& tier : tiers) {
      table.head.insert(table.head.end(), {tier.front()->tier + ", ns", "speed-up", "error"});
    }
    table.head.insert(table.head.end(), {"fastest rival", "its ns", "its error", "of fast bound"});

    for (const Kernels& function : group(ours_, &Kernel::function)) {
      const std::string& name = function.front()->function;
      Cells& row = table.rows.emplace_back(Cells{name});
      for (const Kernels& tier : tiers) {
        if (const auto found = std::ranges::find(tier, name, &Kernel::function); found != tier.end()) {
          row.insert(row.end(), {figure({ns(*found)}), ratio_cell(speed_up(*found)), error_cell(**found)});
        } else {
          row.resize(row.size() + 3, "-");
        }
      }
      if (const auto found = fastest_rivals_.find(name); found != fastest_rivals_.end()) {
        const Kernel* rival = found->second;
        row.insert(row.end(),
                   {rival->library, figure({ns(rival)}), error_cell(*rival), figure(rival->error.share.value)});
      }
      row.resize(table.head.size(), "-");
    }
    return table;
  }

  [[nodiscard]] Table details(Kernels kernels) const {
    std::ranges::sort(kernels, {},
                      [&](const Kernel* kernel) { return std::pair(kernel->is_ours() ? 0 : ns(kernel), kernel); });
    std::set<std::uint64_t> sizes;
    for (const Kernel* kernel : kernels) {
      for (const Time& time : kernel->times) {
        sizes.insert(time.size);
      }
    }
    Table table{.title = {}, .head = {"kernel", "worst ULP", "at x", "of bound", "inputs"}, .rows = {}};
    for (const std::uint64_t size : sizes) {
      table.head.push_back("ns at " + size_name(size));
    }
    for (const Kernel* kernel : kernels) {
      const Error& error = kernel->error;
      Cells& row = table.rows.emplace_back(Cells{
          kernel->label(), figure(error.ulps.value), input_cell(*kernel, error.ulps),
          figure(error.share.value) + (kernel->is_past_bound() ? ", FAIL at " + input_cell(*kernel, error.share) : ""),
          error.inputs == 0 ? "-" : fmt::format("{} {}", error.inputs, error.swept ? "swept" : "sampled")});
      for (const std::uint64_t size : sizes) {
        const Time* time = kernel->time_at(size);
        row.push_back(figure({time ? time->ns : NAN}));
      }
    }
    return table;
  }

  const Report& report_;
  Kernels kernels_;
  Kernels ours_;
  ByFunction fastest_rivals_;
  ByFunction fastest_strict_rivals_;  // in f64 any, as strict has the standard bound there
};

}  // namespace

std::string figure(Real real) {
  const double value = real.value;
  if (std::isnan(value)) {
    return "-";
  }
  if (value == 0 || (value >= 100 && value < 1e4)) {
    return fmt::format("{:.0f}", value);
  }
  return value < 1e4 ? fmt::format("{:.{}f}", value, value < 0.9995 ? 3 : 2 - int{value >= 10})
                     : fmt::format("{:.1e}", value);
}

std::string size_name(std::uint64_t size) {
  for (const auto& [unit, letter] : {std::pair{1U << 20U, 'M'}, std::pair{1U << 10U, 'K'}}) {
    if (size % unit == 0) {
      return fmt::format("{}{}", size / unit, letter);
    }
  }
  return std::to_string(size);
}

Tables tabulate(const Report& report) {
  Tables tables{.machine = machine_table(report),
                .overview = {"Summary",
                             {"back end", "type", "tier", "core speed-up", "all", "least", "worst error", "in",
                              "functions", "verdict"},
                             {}},
                .notes = notes(report),
                .views = {}};
  Kernels all;
  for (const Kernel& kernel : report.kernels) {
    all.push_back(&kernel);
  }
  for (const Kernels& backend : group(all, &Kernel::backend)) {
    for (const Kernels& type : group(backend, &Kernel::type)) {
      const Tabulator tabulator(report, type);
      tabulator.add_overview(tables.overview);
      tables.views.push_back(tabulator.view());
    }
  }
  return tables;
}

}  // namespace ogee::report
