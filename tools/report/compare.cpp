#include "tools/report/compare.hpp"

#include <fmt/core.h>

#include <map>
#include <stdexcept>
#include <utility>

namespace ogee::report {
namespace {

// Errors have no noise, but a new fit moves them a little.
constexpr double error_growth = 1.1;
constexpr double least_error_step = 0.01;

// Noise that no one run can see. Short calls depend on where a process's code and data happen to lie, and long
// ones on what else is using the shared cache.
double hidden_noise(std::uint64_t size) { return size < (1U << 10U) || size > (1U << 20U) ? 0.25 : 0; }

struct Pair {
  const Kernel* before;
  const Kernel* after;
};

std::vector<Pair> match(const Report& before, const Report& after) {
  std::map<decltype(Kernel().key()), const Kernel*> earlier;
  for (const Kernel& kernel : before.kernels) {
    earlier[kernel.key()] = &kernel;
  }
  std::vector<Pair> pairs;
  for (const Kernel& kernel : after.kernels) {
    if (earlier.contains(kernel.key())) {
      pairs.push_back({earlier[kernel.key()], &kernel});
    }
  }
  return pairs;
}

// How much slower the machine itself ran, going by the rivals that were timed in the same rounds.
class Drift {
 public:
  explicit Drift(const std::vector<Pair>& pairs) {
    for (const auto [before, after] : pairs) {
      for (const Time& time : after->times) {
        if (const Time* earlier = before->time_at(time.size); earlier && !after->is_ours()) {
          ratios_[{after->backend, after->type, time.size}].push_back(time.ns / earlier->ns);
          all_.push_back(time.ns / earlier->ns);
        }
      }
    }
  }

  [[nodiscard]] double overall() const { return median(all_); }
  [[nodiscard]] double beside(const Kernel& kernel, const Time& time) const {
    const auto found = ratios_.find({kernel.backend, kernel.type, time.size});
    return found == ratios_.end() ? overall() : median(found->second);
  }

 private:
  static double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? 1 : values[values.size() / 2];
  }

  std::map<std::tuple<std::string, std::string, std::uint64_t>, std::vector<double>> ratios_;
  std::vector<double> all_;
};

void add_row(Table& table, const Kernel& kernel, const std::string& measure, Real before, Real after) {
  const double ratio = after.value / before.value;
  table.rows.push_back({kernel.function, kernel.type, kernel.backend, kernel.tier, measure, figure(before),
                        figure(after), ratio < 100 ? fmt::format("{:+.0f}%", 100 * (ratio - 1)) : "-"});
}

bool grew(Real from, Real to) { return to.value > std::max(from.value * error_growth, from.value + least_error_step); }

void compare_errors(const Kernel& before, const Kernel& after, Changes& changes) {
  if (after.is_past_bound() != before.is_past_bound()) {
    add_row(after.is_past_bound() ? changes.regressions : changes.improvements, after,
            after.is_past_bound() ? "share: now past its bound" : "share: now within its bound",
            before.error.share.value, after.error.share.value);
    return;
  }
  if (before.error.inputs != after.error.inputs) {
    return;
  }
  const Real from = before.held_error();
  const Real to = after.held_error();
  if (grew(from, to) || grew(to, from)) {
    add_row(grew(from, to) ? changes.regressions : changes.improvements, after,
            after.is_held_to_ulps() ? "worst ULP" : "share of bound", from, to);
  }
}

// Returns how many times moved past the tolerance, but within the noise and drift.
int compare_times(const Kernel& before, const Kernel& after, double tolerance, const Drift& drift, Changes& changes) {
  int doubtful = 0;
  for (const Time& time : after.times) {
    const Time* earlier = before.time_at(time.size);
    if (!earlier) {
      continue;
    }
    const bool slower = time.ns > earlier->ns;
    const auto along = [slower](double ratio) { return slower ? ratio : 1 / ratio; };
    const double change = along(time.ns / earlier->ns);
    const double noise = earlier->noise + time.noise + hidden_noise(time.size);
    if (change > (1 + tolerance + noise) * std::max(along(drift.beside(after, time)), 1.0)) {
      add_row(slower ? changes.regressions : changes.improvements, after, "ns at " + size_name(time.size),
              {earlier->ns}, {time.ns});
    } else if (change > 1 + tolerance) {
      ++doubtful;
    }
  }
  return doubtful;
}

void note_differences(const Report& before, const Report& after, std::vector<std::string>& notes) {
  const auto note = [&](std::string_view what, const std::string& from, const std::string& to) {
    if (from != to) {
      notes.push_back(fmt::format("The {} differ: {}, then {}.", what, from, to));
    }
  };
  note("versions of ogee", before.ogee, after.ogee);
  note("compilers", before.machine.compiler, after.machine.compiler);
  note("systems", before.machine.system, after.machine.system);
  note("counts of cores", std::to_string(before.machine.cores), std::to_string(after.machine.cores));
  note("machines", before.machine.cpu, after.machine.cpu);
}

}  // namespace

Changes compare(const Report& before, const Report& after, double tolerance) {
  const Cells head{"function", "type", "back end", "tier", "measure", "before", "after", "change"};
  Changes changes{.notes = {}, .regressions = {"Regressions", head, {}}, .improvements = {"Improvements", head, {}}};
  std::vector<Pair> pairs = match(before, after);
  const Drift drift(pairs);
  std::erase_if(pairs, [](const Pair& pair) { return !pair.after->is_ours(); });
  if (pairs.empty()) {
    throw std::runtime_error("the reports have no function, type, back end and tier in common");
  }

  const bool same_cpu = before.machine.cpu == after.machine.cpu;
  int doubtful = 0;
  int resampled = 0;
  for (const auto [earlier, later] : pairs) {
    compare_errors(*earlier, *later, changes);
    resampled += int{earlier->error.inputs != later->error.inputs};
    doubtful += same_cpu ? compare_times(*earlier, *later, tolerance, drift, changes) : 0;
  }

  std::vector<std::string>& notes = changes.notes;
  const auto unmatched = [&](const Report& report) {
    return std::ranges::count_if(report.kernels, &Kernel::is_ours) - std::ssize(pairs);
  };
  notes.push_back(fmt::format("Kernels in both reports: {}. Only in the first: {}. Only in the second: {}.",
                              pairs.size(), unmatched(before), unmatched(after)));
  note_differences(before, after, notes);
  if (!same_cpu) {
    notes.emplace_back("Times from different processors cannot be compared, so only errors are.");
  } else if (std::abs(drift.overall() - 1) >= 0.03) {
    notes.push_back(fmt::format("The rivals' times moved by {:+.0f}%, which is put down to the machine.",
                                100 * (drift.overall() - 1)));
  }
  if (doubtful > 0) {
    notes.push_back(fmt::format("Times that moved by over {:g}%, but within the noise and drift of the runs: {}.",
                                100 * tolerance, doubtful));
  }
  if (resampled > 0) {
    notes.push_back(
        fmt::format("Errors that were measured on other inputs, and only held to their bounds: {}.", resampled));
  }
  return changes;
}

}  // namespace ogee::report
