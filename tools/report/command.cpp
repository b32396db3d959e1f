#include "tools/report/command.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>

#include "tools/report/compare.hpp"
#include "tools/report/files.hpp"
#include "tools/report/markdown.hpp"
#include "tools/report/measure.hpp"

namespace ogee::report {
namespace {

struct ReportOptions {
  Scope scope;
  std::string output = "build/report";
  std::optional<std::string> from;
};

struct CompareOptions {
  std::string before;
  std::string after;
  int tolerance = 15;
};

Report gather(const ReportOptions& options) {
  if (options.from) {
    return read_report(*options.from);
  }
#ifdef OGEE_BUILD_BENCH
  return measure(options.scope, [&] { prepare_folder(options.output); });
#else
  throw std::runtime_error("this build can only redraw a report, with --from; measuring needs OGEE_BUILD_BENCH");
#endif
}

bool run(const ReportOptions& options) {
  const Report report = gather(options);
  write_report(report, options.output);
  fmt::print("{}\nWrote {}, with report.json and report.md beside it.\n", markdown(tabulate(report).overview),
             (std::filesystem::path(options.output) / "index.html").string());
  return std::ranges::none_of(report.kernels, &Kernel::is_past_bound);
}

bool run(const CompareOptions& options) {
  const Report before = read_report(options.before);
  const Changes changes = compare(before, read_report(options.after), options.tolerance / 100.0);
  for (const std::string& note : changes.notes) {
    fmt::print("{}\n", markdown(note));
  }
  for (const Table* table : {&changes.improvements, &changes.regressions}) {
    fmt::print("\n{}: {}\n", table->title, table->rows.size());
    if (!table->rows.empty()) {
      fmt::print("\n{}", markdown(*table));
    }
  }
  return changes.regressions.rows.empty();
}

void add_report(CLI::App& app, bool& within_bound) {
  const auto options = std::make_shared<ReportOptions>();
  Scope& scope = options->scope;
  CLI::App& command = *app.add_subcommand("report", "Measure errors and speed into a page, JSON and Markdown");
  command.add_option("-o,--output", options->output, "The folder to write")
      ->check([](const std::string& folder) { return folder.empty() ? "the name is empty" : ""; })
      ->capture_default_str();
  CLI::Option* from = command.add_option("--from", options->from, "Redraw this report.json, and measure nothing");
  const auto add_list = [&](const char* name, std::vector<std::string>& list, const char* description) {
    return command.add_option(name, list, description)->delimiter(',')->excludes(from);
  };
  add_list("functions", scope.functions, "As ogee bench names them (default: element-wise, softmax and gated)");
  add_list("-b,--backend", scope.backends, "Back ends, comma-separated (default: the vector ones that run)")
      ->allow_extra_args(false);
  add_list("--type", scope.types, "Types, comma-separated (default: all)")->allow_extra_args(false);
  add_list("-t,--tier", scope.tiers, "Tiers, comma-separated (default: all)")->allow_extra_args(false);
  command.callback([options, &within_bound] { within_bound = run(*options); });
}

void add_compare(CLI::App& app, bool& no_regression) {
  const auto options = std::make_shared<CompareOptions>();
  CLI::App& command = *app.add_subcommand("compare", "List what got slower or less accurate between two reports");
  command.add_option("before", options->before, "The earlier report.json")->required();
  command.add_option("after", options->after, "The later one")->required();
  command.add_option("--tolerance", options->tolerance, "The percentage that a time may rise by, beyond its noise")
      ->check(CLI::Range(0, 1000))
      ->capture_default_str();
  command.callback([options, &no_regression] { no_regression = run(*options); });
}

}  // namespace

void add_commands(CLI::App& app, bool& within_bound, bool& no_regression) {
  add_report(app, within_bound);
  add_compare(app, no_regression);
}

}  // namespace ogee::report
