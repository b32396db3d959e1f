#include "tools/accuracy/checksum.hpp"

#include <fmt/format.h>

#include "tools/catalogue/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/survey.hpp"

namespace ogee::cli {
namespace {

constexpr auto row = "{:<27}{:<5}{:<28} {:<14}{:<18}{}\n";

std::string verdict(const proof::Checksum& found, const proof::Inputs& inputs) {
  if (!found.first_difference) {
    return "ok";
  }
  catalogue::Array x(inputs.type(), 1);
  inputs.fill(*found.first_difference, x.data(), 1);
  return fmt::format("DIFFERS at {:a}", x[0]);
}

}  // namespace

bool checksum(Selection selection, const SurveyOptions& options) {
  selection.beside_local = true;
  if (selection.tiers.empty()) {
    selection.tiers = {"strict"};
  }
  bool same = true;
  survey(resolve(selection), options,
         fmt::format(row, "function", "type", "parameters", "back end", "checksum", "verdict"),
         [&](const Subject& subject, const proof::Inputs& inputs, const proof::Progress& progress) {
           const auto sums = proof::checksums(subject.candidates, inputs, options.threads, progress);
           std::string rows;
           for (std::size_t i = 0; i < sums.size(); ++i) {
             rows += fmt::format(row, subject.name(), subject.task.format().name,
                                 catalogue::format_parameters(subject.task), subject.backends[i],
                                 fmt::format("{:016x}", sums[i].sum), verdict(sums[i], inputs));
             same = same && !sums[i].first_difference;
           }
           return rows;
         });
  return same;
}

}  // namespace ogee::cli
