#include <fmt/format.h>

#include <cstdio>

#include "tools/accuracy/measure.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/figures.hpp"
#include "tools/cli/progress_bar.hpp"

namespace ogee::cli {
namespace {

constexpr auto table_row = "{:<27}{:<28} {:<8} {:<10}{:<9}{:>10}{:>10}  {:<18}{}\n";
constexpr auto tsv_row = "{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n";

std::string coverage(const AccuracyOptions& options, const proof::Inputs& inputs) {
  if (options.input) {
    return fmt::format("Sampled: the {} values of {}.", inputs.size(), *options.input);
  }
  if (options.stride == 1) {
    return "Swept: all 2^32 inputs.";
  }
  return fmt::format("Sampled: {} of the 2^32 inputs, at a stride of {}.", inputs.size(), options.stride);
}

void print_head(const AccuracyOptions& options, const proof::Inputs& inputs) {
  if (options.tsv) {
    fmt::print("# {}\n", coverage(options, inputs));
    fmt::print(tsv_row, "function", "dtype", "params", "input", "tier", "backend", "ulps", "share", "dy");
  } else {
    fmt::print("{}\n\n", coverage(options, inputs));
    fmt::print(table_row, "function", "parameters", "dy", "tier", "back end", "worst ULP", "of bound", "worst input",
               "verdict");
  }
}

// The input shown is the one that comes nearest to the bound. In the fast tier, whose bound is not
// in ULPs, the worst ULP may lie elsewhere.
void print_row(const AccuracyOptions& options, const Subject& subject, std::size_t candidate,
               const proof::Error& error) {
  const std::string name = subject.name();
  const std::string dy = catalogue::format_pass(subject.pass);
  const std::string parameters = catalogue::format_arguments(*subject.function, subject.arguments);
  const std::string_view tier = catalogue::tier_name(subject.candidates[candidate].tier);
  const std::string& backend = subject.backends[candidate];
  const std::string input = error.share.value == 0 ? "-" : fmt::format("{:a}", double{error.share.input});
  if (options.tsv) {
    fmt::print(tsv_row, name, "f32", parameters, input, tier, backend, figure(error.ulps), figure(error.share), dy);
  } else {
    fmt::print(table_row, name, parameters, dy, tier, backend, figure(error.ulps), figure(error.share), input,
               verdict(error));
  }
}

std::vector<proof::Error> measure(const Subject& subject, const proof::Inputs& inputs, unsigned threads) {
  ProgressBar bar(subject.function->name, inputs.size());
  return proof::measure_all(
      *subject.function, subject.arguments, subject.candidates, inputs, threads,
      [&](std::uint64_t done) { bar.show(done); }, subject.pass);
}

}  // namespace

bool accuracy(const Selection& selection, const AccuracyOptions& options) {
  const std::vector<Subject> subjects = resolve(selection);
  const std::vector<float> values = options.input ? proof::read_f32_file(*options.input) : std::vector<float>();
  const proof::Inputs inputs = options.input ? proof::Inputs::given(values) : proof::Inputs::every(options.stride);

  print_head(options, inputs);
  proof::Error overall;
  for (const Subject& subject : subjects) {
    const std::vector<proof::Error> errors = measure(subject, inputs, options.threads);
    for (std::size_t i = 0; i < errors.size(); ++i) {
      print_row(options, subject, i, errors[i]);
      overall.merge(errors[i]);
    }
    std::fflush(stdout);
  }
  return overall.within_bound();
}

}  // namespace ogee::cli
