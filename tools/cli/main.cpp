// The ogee command's options and exit status.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <exception>
#include <thread>

#include "tools/cli/commands.hpp"

#ifdef OGEE_BUILD_BENCH
#include "bench/command.hpp"
#endif

namespace ogee::cli {
namespace {

constexpr int past_bound = 1;
constexpr int bad_input = 2;

struct Request {
  Selection selection;
  std::vector<std::string> inputs;
  AccuracyOptions accuracy;
  bool within_bound = true;
};

void add_selection(CLI::App& command, Selection& selection, const std::string& usual_dy) {
  command.add_option("-b,--backend", selection.backends, "Back ends, comma-separated (default: all that run)")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("-t,--tier", selection.tiers, "Tiers, comma-separated (default: standard,fast)")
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

void add_eval(CLI::App& app, Request& request) {
  CLI::App& command = *app.add_subcommand("eval", "Show a function's value, reference and error at given inputs");
  command
      .add_option_function<std::string>(
          "function", [&](const std::string& name) { request.selection.functions = {name}; }, "As ogee info lists it")
      ->required();
  command.add_option("x", request.inputs, "Decimal, hexadecimal, inf or nan; write -- before inputs such as -inf")
      ->required();
  add_selection(command, request.selection, "1");
  command.callback([&] { request.within_bound = eval(request.selection, request.inputs); });
}

void add_accuracy(CLI::App& app, Request& request) {
  CLI::App& command = *app.add_subcommand("accuracy", "Find each kernel's worst error against the reference");
  AccuracyOptions& options = request.accuracy;
  options.threads = std::max(std::thread::hardware_concurrency(), 1U);
  command.add_option("functions", request.selection.functions, "As ogee info lists them (default: all)")
      ->delimiter(',');
  add_selection(command, request.selection, "varied");
  CLI::Option* stride = command.add_option("--stride", options.stride, "Sample every N-th bit pattern; odd is best")
                            ->check(CLI::Range(std::int64_t{1}, std::int64_t{UINT32_MAX}))
                            ->capture_default_str();
  CLI::Option* exhaustive =
      command.add_flag_callback("--exhaustive", [&] { options.stride = 1; }, "Sweep all 2^32 inputs")->excludes(stride);
  command
      .add_option_function<std::string>(
          "--input", [&](const std::string& path) { options.input = path; }, "Sample a file of raw f32 values")
      ->excludes(stride, exhaustive);
  command.add_option("-j,--threads", options.threads, "Default: all cores")->check(CLI::Range(1, 1024));
  command.add_flag("--tsv", options.tsv, "Print tab-separated rows");
  command.callback([&] { request.within_bound = accuracy(request.selection, request.accuracy); });
}

int run(int argc, char** argv) {
  CLI::App app("Vectorised activation kernels: what runs here, how right it is and how fast.", "ogee");
  app.footer("Exit status: 0 on success, 1 if a result is past its bound, 2 for bad input.");
  app.set_version_flag("--version", ogee_version());
  app.require_subcommand(0, 1);
  Request request;
  app.add_subcommand("info", "List the back ends, tiers and functions")->callback(info);
  add_eval(app, request);
  add_accuracy(app, request);
#ifdef OGEE_BUILD_BENCH
  bench::add_command(app);
#endif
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
  return 0;
}

}  // namespace
}  // namespace ogee::cli

int main(int argc, char** argv) try { return ogee::cli::run(argc, argv); } catch (const std::exception& error) {
  std::fprintf(stderr, "ogee: %s\n", error.what());
  return ogee::cli::bad_input;
}
