// The ogee command's options and exit status.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <exception>
#include <thread>

#include "tools/cli/commands.hpp"
#include "tools/report/command.hpp"

#ifdef OGEE_BUILD_BENCH
#include "bench/command.hpp"
#endif

namespace ogee::cli {
namespace {

constexpr int past_bound = 1;
constexpr int regressed = 1;
constexpr int bad_input = 2;

struct Request {
  Selection selection;
  std::vector<std::string> inputs;
  SurveyOptions survey;
  bool within_bound = true;
  bool same_bits = true;
  bool no_regression = true;
};

void add_selection(CLI::App& command, Selection& selection, const std::string& usual_dy) {
  command.add_option("-b,--backend", selection.backends, "Back ends, comma-separated (default: all that run)")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--type", selection.types, "Of f32, f64, f16 and bf16, comma-separated (default: f32)")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("-p,--parameters", selection.parameters, "Such as lo=-2,hi=3 (default: the usual values)");
  CLI::Option* backward = command.add_flag("--backward", selection.backward, "The backward kernel, dy f'(x)");
  command.add_option("--dy", selection.dy, "A number, or \"varied\" for a hash of x (default: " + usual_dy + ")")
      ->needs(backward);
  command.preparse_callback([&selection, usual_dy](std::size_t) { selection.dy = usual_dy; });
  command.add_option_function<std::string>(
      "--runner", [&](const std::string& runner) { selection.runner = runner; },
      "Run the kernels in another process, such as \"qemu-aarch64 path/to/ogee_stream\"");
}

// For the commands that judge against the reference.
void add_judged(CLI::App& command, Selection& selection) {
  command
      .add_option("-t,--tier", selection.tiers,
                  "Of standard, fast and strict, comma-separated (default: standard,fast)")
      ->delimiter(',')
      ->allow_extra_args(false);
  CLI::Option* library =
      command.add_option("--library", selection.library, "Judge your own kernel, from this shared library")
          ->excludes("--runner", "--backend");
  CLI::Option* symbol = command.add_option("--symbol", selection.symbol,
                                           "Its name: void NAME(const T* x, T* y, size_t n), backward with dy after x");
  library->needs(symbol->needs(library));
}

void add_eval(CLI::App& app, Request& request) {
  CLI::App& command = *app.add_subcommand("eval", "Show a function's value, reference and error at given inputs");
  command
      .add_option_function<std::string>(
          "function", [&](const std::string& name) { request.selection.functions = {name}; }, "As ogee info lists it")
      ->required();
  command.add_option("x", request.inputs, "Decimal, hexadecimal, inf or nan; write -- before inputs such as -inf")
      ->required();
  add_selection(command, request.selection, "1");
  add_judged(command, request.selection);
  command.callback([&] { request.within_bound = eval(request.selection, request.inputs); });
}

void add_survey(CLI::App& command, Request& request) {
  CoverageOptions& coverage = request.survey.coverage;
  request.survey.threads = std::max(std::thread::hardware_concurrency(), 1U);
  command.add_option("functions", request.selection.functions, "As ogee info lists them (default: all)")
      ->delimiter(',');
  add_selection(command, request.selection, "varied");
  CLI::Option* stride =
      command
          .add_option("--stride", coverage.stride,
                      "Sample every N-th bit pattern; odd is best (default: 1021 for f32, 1 for f16 and bf16)")
          ->check(CLI::Range(std::int64_t{1}, std::int64_t{UINT32_MAX}));
  CLI::Option* exhaustive =
      command.add_flag_callback("--exhaustive", [&] { coverage.stride = 1; }, "Sweep all inputs")->excludes(stride);
  CLI::Option* samples = command.add_option("--samples", coverage.f64_samples, "About how many inputs f64 gets")
                             ->check(CLI::Range(100, 100'000'000))
                             ->capture_default_str();
  command.add_option("--input", coverage.input, "Sample a file of raw values of the type")
      ->excludes(stride, exhaustive, samples);
  command.add_option("-j,--threads", request.survey.threads, "Default: all cores")->check(CLI::Range(1, 1024));
}

void add_accuracy(CLI::App& app, Request& request) {
  CLI::App& command = *app.add_subcommand("accuracy", "Find each kernel's worst error against the reference");
  add_survey(command, request);
  add_judged(command, request.selection);
  command.add_flag("--tsv", request.survey.tsv, "Print tab-separated rows");
  command.callback([&] { request.within_bound = accuracy(request.selection, request.survey); });
}

void add_checksum(CLI::App& app, Request& request) {
  CLI::App& command =
      *app.add_subcommand("checksum", "Check that the back ends here, and a runner's, give the same bits");
  add_survey(command, request);
  command.add_option("-t,--tier", request.selection.tiers, "One tier (default: strict)")
      ->expected(1)
      ->allow_extra_args(false);
  command.callback([&] { request.same_bits = checksum(request.selection, request.survey); });
}

int run(int argc, char** argv) {
  CLI::App app("Vectorised activation kernels: what runs here, how right it is and how fast.", "ogee");
  app.footer("Exit status: 0 on success, 1 for a broken bound, differing back ends or a regression, 2 for bad input.");
  app.set_version_flag("--version", ogee_version());
  app.require_subcommand(0, 1);
  Request request;
  app.add_subcommand("info", "List the back ends, tiers and functions")->callback(info);
  add_eval(app, request);
  add_accuracy(app, request);
  add_checksum(app, request);
#ifdef OGEE_BUILD_BENCH
  bench::add_command(app);
#endif
  report::add_commands(app, request.within_bound, request.no_regression);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input;
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return bad_input;
  }
  if (!request.within_bound) {
    std::fputs("ogee: some results are past their bound\n", stderr);
    return past_bound;
  }
  if (!request.same_bits) {
    std::fputs("ogee: the back ends differ\n", stderr);
    return past_bound;
  }
  return request.no_regression ? 0 : regressed;
}

}  // namespace
}  // namespace ogee::cli

int main(int argc, char** argv) try { return ogee::cli::run(argc, argv); } catch (const std::exception& error) {
  std::fprintf(stderr, "ogee: %s\n", error.what());
  return ogee::cli::bad_input;
}
