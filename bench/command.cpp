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
#include "bench/survey.hpp"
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
  std::vector<std::string> types{"f32"};
  std::string interface = "c";
  std::vector<std::size_t> sizes;
  bool forward = false;
  bool backward = false;
  std::string input;
  std::string distribution = "normal";
  std::string errors = "auto";
  bool survey = false;
  std::size_t worst = 15;
  Settings settings;
};

const std::map<std::string, Distribution> distributions{{"normal", Distribution::normal},
                                                        {"tail", Distribution::tail},
                                                        {"subnormal", Distribution::subnormal},
                                                        {"nan", Distribution::nan}};
const std::map<std::string, ErrorInputs> error_inputs{
    {"auto", ErrorInputs::automatic}, {"timed", ErrorInputs::timed}, {"none", ErrorInputs::none}};
const std::map<std::string, Interface> interfaces{
    {"c", Interface::c}, {"c++", Interface::cpp}, {"general", Interface::general}};
const std::map<std::string, Type> types = [] {
  std::map<std::string, Type> named;
  for (const Type type : all_types) {
    named.emplace(name_of(type), type);
  }
  return named;
}();

void check_operation(const Settings& settings, const Operation& operation) {
  const bool has_middle_axis = operation.form >= Form::prelu && operation.form != Form::attention;
  if (settings.inner > 1 && !has_middle_axis) {
    throw std::invalid_argument("--inner is for prelu, softmax, log_softmax and logsumexp, not " + operation.name);
  }
  if (std::ranges::max(settings.row_lengths) > largest_size / settings.inner) {
    throw std::invalid_argument("--cols times --inner must be at most 256M");
  }
  const bool is_general = settings.threads > 1 || settings.interfaces == std::vector{Interface::general};
  if (is_general && !has_general_form(operation.job({.inner = settings.inner}))) {
    throw std::invalid_argument("the general entry point lacks " + operation.name +
                                (settings.inner > 1 ? " with --inner" : ""));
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
  settings.types.clear();
  std::ranges::transform(options.types, std::back_inserter(settings.types),
                         [](const auto& name) { return types.at(name); });
  settings.interfaces = {interfaces.at(options.interface)};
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
      if (options.survey) {
        print_survey(settings, backend, options.worst);
        return;
      }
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

// A survey takes everything that the command line does not narrow, on one back end and in few rounds.
void widen_for_survey(Options& options, const CLI::App& bench) {
  if (options.functions.empty()) {
    for (const Operation& operation : operations()) {
      if (operation.is_backward() ? options.backward || !options.forward : options.forward || !options.backward) {
        options.functions.push_back(operation.name);
      }
    }
    options.backward = false;
  }
  if (bench.count("--tier") == 0) {
    options.tiers = {"standard", "fast", "strict"};
  }
  if (bench.count("--type") == 0) {
    options.types = {"f32", "f64", "f16", "bf16", "int8", "uint8"};
  }
  if (bench.count("--rounds") == 0) {
    options.settings.rounds = 10;
  }
  if (options.backends.empty()) {
    options.backends = {catalogue::backends().front()};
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
                  "An element-wise F (default: all), bias_F, a gated function, prelu, dropout, softmax,\n"
                  "log_softmax, logsumexp or attention_softmax; with _grad, its backward kernel")
      ->delimiter(',');
  bench.add_flag("--backward", options->backward, "Time the functions' backward kernels");
  bench.add_flag("--forward", options->forward, "With --backward, time both directions");
  add_list("-b,--backend", options->backends, "Back ends, comma-separated (default: the vector ones that run)");
  add_list("-t,--tier", options->tiers, "Tiers, comma-separated (default: standard,fast)");
  add_list("--type", options->types, "Element types, comma-separated (default: f32)")->check(CLI::IsMember(types));
  bench.add_option("--interface", options->interface, "How ogee is called")
      ->check(CLI::IsMember(interfaces))
      ->capture_default_str();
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
      ->excludes("--inner", "--rivals", "--lacked-by", "--interface");

  CLI::Option* survey =
      bench
          .add_flag("--survey", options->survey,
                    "Time every function, direction, type, tier and interface at three sizes on the best\n"
                    "back end, and print those furthest behind a rival or a sibling")
          ->excludes("--size", "--cols", "--inner", "--interface", "--threads", "--in-place", "--errors", "--lacked-by",
                     "--all-rivals");
  bench.add_option("--worst", options->worst, "The length of each of the survey's lists")
      ->capture_default_str()
      ->needs(survey);

  bench.callback([options, &bench] {
    if (options->survey) {
      widen_for_survey(*options, bench);
    }
    run(*options);
  });
}

}  // namespace ogee::bench
