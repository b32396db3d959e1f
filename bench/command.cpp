#include "bench/command.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/comparison.hpp"
#include "bench/process.hpp"
#include "bench/table.hpp"
#include "tools/accuracy/inputs.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {
namespace {

constexpr std::size_t largest_size = std::size_t{1} << 28;

struct Options {
  std::vector<std::string> functions;
  std::vector<std::string> backends;
  std::vector<std::string> tiers{"standard", "fast"};
  std::vector<std::size_t> sizes;
  bool forward = false;
  bool backward = false;
  std::string input;
  std::string distribution = "normal";
  std::string errors = "auto";
  Settings settings;
};

const std::map<std::string, Distribution> distributions{{"normal", Distribution::normal},
                                                        {"tail", Distribution::tail},
                                                        {"subnormal", Distribution::subnormal},
                                                        {"nan", Distribution::nan}};
const std::map<std::string, ErrorInputs> error_inputs{
    {"auto", ErrorInputs::automatic}, {"timed", ErrorInputs::timed}, {"none", ErrorInputs::none}};

void check_operation(const Settings& settings, const Operation& operation) {
  if (settings.inner > 1 && operation.form != Form::row && operation.form != Form::reduction) {
    throw std::invalid_argument("--inner is for softmax, log_softmax and logsumexp, not " + operation.name);
  }
  if (std::ranges::max(settings.row_lengths) > largest_size / settings.inner) {
    throw std::invalid_argument("--cols times --inner must be at most 256M");
  }
  if (settings.threads > 1 && operation.form == Form::attention) {
    throw std::invalid_argument("--threads times the general entry point, which lacks " + operation.name);
  }
  if (settings.placement.in_place && operation.form == Form::reduction) {
    throw std::invalid_argument(operation.name + " cannot be timed in place");
  }
}

Settings resolve(const Options& options) {
  Settings settings = options.settings;
  if (!std::isfinite(settings.sigma) || settings.sigma <= 0) {
    throw std::invalid_argument("--sigma must be finite and above 0");
  }
  settings.operations = choose_operations(options.functions, options.forward || !options.backward, options.backward);
  std::ranges::transform(options.tiers, std::back_inserter(settings.tiers), catalogue::find_tier);
  if (settings.threads > 1 && settings.tiers.size() != 1) {
    throw std::invalid_argument("--threads needs one tier, such as --tier standard");
  }
  for (const Operation* operation : settings.operations) {
    check_operation(settings, *operation);
  }
  if (!options.input.empty()) {
    settings.tensor = proof::read_f32_file(options.input);
  }
  settings.distribution = distributions.at(options.distribution);
  settings.error_inputs = error_inputs.at(options.errors);
  return settings;
}

// Best first, so that the heading lists the most rivals. Unasked, the portable one is only a last resort.
std::vector<std::string> choose_backends(const std::vector<std::string>& asked) {
  for (const std::string& name : asked) {
    catalogue::use_backend(name);  // refuses a bad name before anything is timed
  }
  std::vector<std::string> backends = catalogue::backends();
  if (!asked.empty()) {
    std::erase_if(backends, [&](const std::string& name) { return std::ranges::count(asked, name) == 0; });
  } else if (backends.size() > 1) {
    std::erase(backends, "scalar");
  }
  return backends;
}

std::vector<std::size_t> choose_sizes(const std::vector<std::size_t>& asked, const Settings& settings) {
  if (!asked.empty()) {
    return asked;
  }
  if (std::ranges::any_of(settings.operations, &Operation::has_rows)) {
    return {16384};
  }
  return {7, 1000, 16384, std::size_t{1} << 20};
}

void run(const Options& options) {
  const Settings settings = resolve(options);
  const std::vector<std::string> backends = choose_backends(options.backends);
  for (const std::string& backend : backends) {
    const auto compare = [&] {
      Comparison comparison(settings, backend);
      if (backend == backends.front()) {
        print_heading(settings, comparison.rivals());
      }
      for (const std::size_t size : choose_sizes(options.sizes, settings)) {
        print_rows(settings, backend, comparison.run(size));
      }
    };
    // Rivals fix their instruction set once a process. The last back end can have this one.
    if (backend == backends.back()) {
      compare();
    } else {
      in_child_process(compare);
    }
  }
}

}  // namespace

void add_command(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  Settings& settings = options->settings;
  CLI::App& bench = *app.add_subcommand("bench", "Time the kernels beside the installed rivals");

  const auto add_list = [&bench](const char* name, auto& list, const char* description) {
    return bench.add_option(name, list, description)->delimiter(',')->allow_extra_args(false);
  };
  const auto take_sizes = [](CLI::Option* option, const char* text) {
    option->transform(CLI::AsNumberWithUnit(std::map<std::string, std::size_t>{{"K", 1U << 10}, {"M", 1U << 20}}))
        ->check(CLI::Range(std::size_t{1}, largest_size))
        ->option_text(text);
  };
  bench
      .add_option("functions", options->functions,
                  "An element-wise F (default: all), F_grad, bias_F, a gated function, dropout,\n"
                  "softmax, log_softmax, logsumexp or attention_softmax")
      ->delimiter(',');
  bench.add_flag("--backward", options->backward, "Time the element-wise functions' backward kernels");
  bench.add_flag("--forward", options->forward, "With --backward, time both directions");
  add_list("-b,--backend", options->backends, "Back ends, comma-separated (default: the vector ones that run)");
  add_list("-t,--tier", options->tiers, "Tiers, comma-separated (default: standard,fast)");
  take_sizes(
      add_list("-n,--size", options->sizes, "Elements in a call, up to 256M (default: 7,1000,16K,1M; with rows, 16K)"),
      "N,...");
  take_sizes(add_list("--cols", settings.row_lengths,
                      "Row lengths; a call has as many rows as fit its size, and at least one\n"
                      "(default: 10,16,77,128,512,4096,32000,152000)"),
             "N,...");
  take_sizes(bench.add_option("--inner", settings.inner, "Work along the middle of a (rows, cols, inner) array"), "N");

  CLI::Option* input = bench.add_option("--input", options->input, "A file of raw f32 values to time");
  bench.add_option("--distribution", options->distribution, "The values to time; tail is -104 to -6")
      ->check(CLI::IsMember(distributions))
      ->capture_default_str()
      ->excludes(input);
  bench.add_option("--sigma", settings.sigma, "The normal distribution's standard deviation")
      ->capture_default_str()
      ->excludes(input);
  bench.add_flag("--unaligned", settings.placement.unaligned, "Start the arrays off their cache lines");
  bench.add_flag("--in-place", settings.placement.in_place, "Write over the input, restoring it off the clock");

  bench.add_option("--rounds", settings.rounds, "Interleaved rounds, of which the best counts")
      ->check(CLI::Range(1, 10000))
      ->capture_default_str();
  bench
      .add_option("--errors", options->errors, "Measure errors on: auto (--input, or a sweep), the timed values, none")
      ->check(CLI::IsMember(error_inputs))
      ->capture_default_str();
  add_list("--rivals", settings.rivals, "Only these rivals, comma-separated, such as PyTorch,oneDNN");
  add_list("--lacked-by", settings.lacked_by, "Only the functions that none of these rivals has");
  bench.add_flag("--all-rivals", settings.all_rivals, "List every rival, not just the fastest");
  bench.add_flag("--library-calls", settings.library_calls_only, "Leave out the rivals that are inlined loops");

  bench.add_option("--threads", settings.threads, "Time the general entry point on this many threads against one")
      ->check(CLI::Range(2, 1024))
      ->excludes("--inner", "--rivals", "--lacked-by");

  bench.callback([options] { run(*options); });
}

}  // namespace ogee::bench
