#include "tools/report/measure.hpp"

#include <fmt/chrono.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <map>
#include <memory>
#include <system_error>

#include "bench/comparison.hpp"
#include "bench/process.hpp"
#include "tools/report/curve.hpp"
#include "tools/report/errors.hpp"
#include "tools/report/json.hpp"
#include "tools/report/machine.hpp"

namespace ogee::report {
namespace {

// Most rivals have these, and most models use them.
constexpr std::array<std::string_view, 9> core{"exp",       "sigmoid", "tanh", "erf",     "gelu",
                                               "gelu_tanh", "silu",    "elu",  "softplus"};

struct Step {
  std::size_t size;
  int rounds;
  bool core_only = false;
};

constexpr std::size_t summary_size = 16 << 10;
constexpr std::array steps{Step{16, 3}, Step{256, 3}, Step{summary_size, 6}, Step{256 << 10, 2},
                           Step{4 << 20, 1, true}};
constexpr std::size_t longest_row = 512;
// Each size is timed this often, seconds apart, to learn how far its time can be trusted.
constexpr std::size_t runs = 3;
// On a busy machine, a call of this many nanoseconds may be interrupted in every round.
constexpr double long_call = 1e6;

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

bool is_core(const bench::Operation& operation) { return std::ranges::count(core, operation.name) != 0; }

// What find makes of each name, once each.
template <class Item>
std::vector<Item> choose(const std::vector<std::string>& names, const std::vector<Item>& usual, auto find) {
  std::vector<Item> chosen;
  for (const std::string& name : names) {
    if (const Item item = find(name); std::ranges::count(chosen, item) == 0) {
      chosen.push_back(item);
    }
  }
  return names.empty() ? usual : chosen;
}

bench::Settings resolve(const Scope& scope) {
  const auto find_operation = [](const std::string& name) { return &bench::find_operation(name); };
  std::vector<const bench::Operation*> usual = bench::choose_operations({}, true, false);
  for (const char* name : {"softmax", "log_softmax", "swiglu", "geglu"}) {
    usual.push_back(find_operation(name));
  }
  bench::Settings settings;
  settings.operations = choose(scope.functions, usual, find_operation);
  settings.tiers = choose<ogee_accuracy>(scope.tiers, {catalogue::all_tiers.begin(), catalogue::all_tiers.end()},
                                         catalogue::find_tier);
  settings.types =
      choose<bench::Type>(scope.types, {bench::float_types.begin(), bench::float_types.end()},
                          [](const std::string& name) { return static_cast<bench::Type>(catalogue::find_type(name)); });
  settings.all_rivals = true;
  return settings;
}

std::vector<std::string> resolve_backends(const Scope& scope) {
  std::vector<std::string> usual = catalogue::backends();
  usual.resize(std::max<std::size_t>(usual.size() - 1, 1));  // the portable one comes last
  return choose(scope.backends, usual, [](const std::string& name) {
    catalogue::use_backend(name);
    return name;
  });
}

Function describe(const bench::Operation& operation) {
  Function function;
  function.name = operation.name;
  function.core = is_core(operation);
  if (const ogee_function* known = ogee_find_function(std::string(operation.function).c_str())) {
    function.formula =
        operation.name == operation.function ? known->formula : fmt::format("built on {}", known->formula);
    for (std::size_t i = 0; i < known->parameter_count; ++i) {
      function.parameters +=
          fmt::format("{}{} = {:g}", i == 0 ? "" : ", ", known->parameters[i].name, operation.arguments.at(i));
    }
  }
  if (operation.form == bench::Form::forward) {
    function.curve = curve_of(catalogue::find_function(operation.name));
    function.bins = bins_of(catalogue::find_function(operation.name));
  }
  return function;
}

// Each run's time, by size.
using Samples = std::map<std::size_t, std::vector<Time>>;

std::vector<Time> summarise(Samples samples) {
  std::vector<Time> times;
  for (auto& [size, taken] : samples) {
    std::ranges::sort(taken, {}, &Time::ns);
    const Time& best = taken.front();
    const double spread = (taken[taken.size() / 2].ns / best.ns) - 1;
    times.push_back({size, rounded(best.ns, 4), rounded(std::max(spread, best.noise), 2)});
  }
  return times;
}

// How much longer work took than if it had had a processor to itself, as a fraction.
double delay_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t used = std::clock();
  work();
  const double running = static_cast<double>(std::clock() - used + 1) / CLOCKS_PER_SEC;
  return std::max((seconds_since(start) / running) - 1, 0.0);
}

// Measures one back end. It takes over the process, as a comparison does.
class Session {
 public:
  Session(bench::Settings settings, const std::string& backend)
      : settings_(std::move(settings)), backend_(backend), comparison_(settings_, backend) {}

  void add_type(bench::Type type, Report& report) {
    samples_.clear();
    copies_.clear();
    std::vector<bench::Row> rows;
    for (std::size_t run = 0; run < runs; ++run) {
      for (const Step& step : steps) {
        std::vector<bench::Row> timed = time(type, step);
        if (step.size == summary_size) {
          rows = std::move(timed);
        }
      }
    }
    for (const bench::Row& row : rows) {
      add_kernels(row, report);
    }
    report.copies.push_back({std::string(name_of(type)), backend_, summarise(copies_)});
    comparison_.release();
  }

 private:
  // Ours first, and only those that have the row's function.
  [[nodiscard]] std::vector<std::pair<Entrant, bench::Result>> results(const bench::Row& row) const {
    std::vector<std::pair<Entrant, bench::Result>> all;
    for (std::size_t i = 0; i < row.tiers.size(); ++i) {
      if (!std::isnan(row.tiers[i].nanoseconds)) {
        all.push_back({{row.tiers[i].contender, settings_.tiers[i]}, row.tiers[i]});
      }
    }
    if (all.empty()) {
      return all;
    }
    for (const auto* rivals : {&row.rivals, &row.strict_rivals}) {
      for (const bench::Result& rival : *rivals) {
        all.push_back({{rival.contender, std::nullopt}, rival});
      }
    }
    return all;
  }

  std::vector<bench::Row> time(bench::Type type, const Step& step) {
    std::vector<bench::Row> rows;
    for (const bench::Operation* operation : settings_.operations) {
      const std::size_t cols = operation->has_rows() ? std::min(step.size, longest_row) : step.size;
      if (!step.core_only || is_core(*operation)) {
        rows.push_back({operation, {step.size / cols, cols}, type});
      }
    }
    settings_.rounds = step.rounds;
    settings_.error_inputs = bench::ErrorInputs::none;
    const double delay = delay_of([&] { comparison_.measure(rows); });
    const auto sample = [&](double ns) {
      return Time{step.size, ns, ns * static_cast<double>(step.size) > long_call ? delay : 0};
    };

    double copy = HUGE_VAL;
    for (const bench::Row& row : rows) {
      for (const auto& [entrant, result] : results(row)) {
        samples_[{row.operation, entrant.contender}][step.size].push_back(sample(result.nanoseconds));
      }
      for (const bench::Result& result : row.copies) {
        copy = std::min(copy, result.nanoseconds);
      }
    }
    if (copy < HUGE_VAL) {
      copies_[step.size].push_back(sample(copy));
    }
    return rows;
  }

  // Only an element-wise function can be tried on any input. The benchmark judges the rest on the values it times.
  void add_kernels(const bench::Row& timed, Report& report) {
    const bench::Operation& operation = *timed.operation;
    const bool elementwise = operation.form == bench::Form::forward;
    std::array rows{elementwise ? timed : bench::Row{timed.operation, timed.shape, timed.type}};
    if (!elementwise) {
      settings_.error_inputs = bench::ErrorInputs::timed;
      comparison_.measure(rows);
    }
    std::vector<Entrant> entrants;
    std::vector<Error> errors;
    for (const auto& [entrant, result] : results(rows[0])) {
      entrants.push_back(entrant);
      Error& error = errors.emplace_back();
      if (result.error) {
        error.inputs = summary_size;
        error.ulps = stored(result.error->ulps);
        error.share = entrant.tier.value_or(OGEE_FAST) == OGEE_FAST ? stored(result.error->share) : Worst();
      }
    }
    if (elementwise) {
      errors = measure_errors(operation, timed.type, entrants);
    }
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      const auto [contender, tier] = entrants[i];
      report.kernels.push_back({.function = operation.name,
                                .type = std::string(name_of(timed.type)),
                                .backend = backend_,
                                .library = tier ? "ogee" : contender->name,
                                .tier = std::string(tier ? catalogue::tier_name(*tier) : ""),
                                .error = errors[i],
                                .times = summarise(samples_[{&operation, contender}])});
      if (!tier && std::ranges::count(report.rivals, contender->name, &Rival::name) == 0) {
        report.rivals.push_back({contender->name, contender->version, contender->strict});
      }
    }
  }

  bench::Settings settings_;
  std::string backend_;
  bench::Comparison comparison_;
  std::map<std::pair<const bench::Operation*, const bench::Contender*>, Samples> samples_;
  Samples copies_;
};

// Lets a child process add to a report, which it hands back through a nameless file.
Report extend_in_child_process(Report report, const std::function<void(Report&)>& extend) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::tmpfile());
  if (!file) {
    throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
  }
  bench::in_child_process([&] {
    extend(report);
    fmt::print(file.get(), "{}", format_json(report));
  });
  std::fseek(file.get(), 0, SEEK_END);
  std::string text(std::ftell(file.get()), '\0');
  std::fseek(file.get(), 0, SEEK_SET);
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  return parse_json(text);
}

}  // namespace

Report measure(const Scope& scope, const std::function<void()>& on_start) {
  Report report;
  report.ogee = ogee_version();
  report.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  report.machine = this_machine();
  report.summary_size = summary_size;
  const bench::Settings settings = resolve(scope);
  const std::vector<std::string> backends = resolve_backends(scope);
  on_start();

  for (const bench::Operation* operation : settings.operations) {
    report.functions.push_back(describe(*operation));
  }
  const auto start = std::chrono::steady_clock::now();
  const std::size_t types = settings.types.size();
  for (std::size_t b = 0; b < backends.size(); ++b) {
    // Rivals fix their instruction set once a process.
    report = extend_in_child_process(report, [&](Report& growing) {
      Session session(settings, backends[b]);
      for (std::size_t t = 0; t < types; ++t) {
        fmt::print(stderr, "[{}/{}, {:3.0f} s] measuring {} on {}\n", (b * types) + t + 1, backends.size() * types,
                   seconds_since(start), name_of(settings.types[t]), backends[b]);
        session.add_type(settings.types[t], growing);
      }
      if (growing.kernels.empty()) {
        throw std::invalid_argument("ogee has none of those functions in those types and tiers");
      }
    });
  }
  std::ranges::sort(report.rivals, {}, &Rival::name);
  return report;
}

}  // namespace ogee::report
