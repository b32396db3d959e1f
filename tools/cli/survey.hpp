// What the commands that run kernels over many inputs have in common.
#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/cli/commands.hpp"
#include "tools/cli/progress_bar.hpp"

namespace ogee::cli {

// Says what is covered, prints the head, then for each subject the rows of visit(subject, inputs, progress).
template <class Visit>
void survey(const std::vector<Subject>& subjects, const SurveyOptions& options, const std::string& head, Visit visit) {
  std::map<ogee_type, Coverage> coverages;
  for (const Subject& subject : subjects) {
    coverages.try_emplace(subject.task.type, options.coverage, subject.task.type);
  }
  if (options.coverage.input && coverages.size() > 1) {
    throw std::invalid_argument("a file of inputs has one type: choose one with --type");
  }
  for (const auto& [type, coverage] : coverages) {
    fmt::print("{}{}\n", options.tsv ? "# " : "", coverage.describe());
  }
  fmt::print("{}{}", options.tsv ? "" : "\n", head);
  for (const Subject& subject : subjects) {
    const proof::Inputs inputs = coverages.at(subject.task.type).inputs(subject.task);
    ProgressBar bar(subject.task.function->name, inputs.size());
    const std::string rows = visit(subject, inputs, [&](std::uint64_t done) { bar.show(done); });
    bar.clear();
    fmt::print("{}", rows);
    std::fflush(stdout);
  }
}

}  // namespace ogee::cli
