#include <fmt/format.h>

#include "tools/accuracy/answers.hpp"
#include "tools/accuracy/measure.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/figures.hpp"
#include "tools/cli/survey.hpp"

namespace ogee::cli {
namespace {

constexpr auto table_row = "{:<27}{:<5}{:<28} {:<8} {:<10}{:<9}{:>10}{:>10}  {:<25}{}\n";
constexpr auto tsv_row = "{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n";

// The input shown is the one that comes nearest to the bound. In the fast tier, whose bound is not
// in ULPs, the worst ULP may lie elsewhere.
std::string row(bool tsv, const Subject& subject, std::size_t candidate, const proof::Error& error) {
  const std::string name = subject.name();
  const std::string_view type = subject.task.format().name;
  const std::string dy = catalogue::format_pass(subject.task.pass, subject.task.type);
  const std::string parameters = catalogue::format_parameters(subject.task);
  const std::string_view tier = catalogue::tier_name(subject.candidates[candidate].tier);
  const std::string& backend = subject.backends[candidate];
  const std::string input = error.share.value == 0 ? "-" : fmt::format("{:a}", error.share.input);
  if (tsv) {
    return fmt::format(tsv_row, name, type, parameters, input, tier, backend, figure(error.ulps), figure(error.share),
                       dy);
  }
  return fmt::format(table_row, name, type, parameters, dy, tier, backend, figure(error.ulps), figure(error.share),
                     input, verdict(error));
}

}  // namespace

bool accuracy(const Selection& selection, const SurveyOptions& options) {
  const std::vector<Subject> subjects = resolve(selection);
  for (const Subject& subject : subjects) {
    proof::require_reference(subject.task.type);
  }
  const std::string head = options.tsv ? fmt::format(tsv_row, "function", "dtype", "params", "input", "tier", "backend",
                                                     "ulps", "share", "dy")
                                       : fmt::format(table_row, "function", "type", "parameters", "dy", "tier",
                                                     "back end", "worst ULP", "of bound", "worst input", "verdict");
  proof::Error overall;
  survey(subjects, options, head,
         [&](const Subject& subject, const proof::Inputs& inputs, const proof::Progress& progress) {
           const auto errors = proof::measure_all(subject.task, subject.candidates, inputs, options.threads, progress);
           std::string rows;
           for (std::size_t i = 0; i < errors.size(); ++i) {
             rows += row(options.tsv, subject, i, errors[i]);
             overall.merge(errors[i]);
           }
           return rows;
         });
  return overall.within_bound();
}

}  // namespace ogee::cli
