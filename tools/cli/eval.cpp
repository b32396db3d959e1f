#include <fmt/format.h>

#include "tools/accuracy/answers.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/figures.hpp"

namespace ogee::cli {

bool eval(const Selection& selection, const std::vector<std::string>& inputs) {
  constexpr auto row = "{:<25}{:<5}{:<10}{:<10}{:<25}{:<28}{:>10}{:>10}  {}\n";
  std::string table =
      fmt::format(row, "x", "type", "tier", "back end", "value", "reference", "ULP", "of bound", "verdict");
  proof::Error overall;
  for (const Subject& subject : resolve(selection)) {
    const ogee_type type = subject.task.type;
    std::vector<proof::Kernel> kernels;
    kernels.reserve(subject.candidates.size());
    for (const proof::Candidate& candidate : subject.candidates) {
      kernels.push_back(candidate.make_kernel());
    }
    for (const std::string& input : inputs) {
      catalogue::Array x(type, 1);
      catalogue::Array y(type, 1);
      x.set(0, catalogue::parse_value(input, type));
      proof::Answers answers(subject.task, x);
      for (std::size_t i = 0; i < kernels.size(); ++i) {
        const ogee_accuracy tier = subject.candidates[i].tier;
        kernels[i](x.data(), y.data(), 1);
        const proof::Error error = answers.judge(proof::bound_of(subject.task, tier), y);
        table += fmt::format(row, catalogue::format_value(x[0], type), subject.task.format().name,
                             catalogue::tier_name(tier), subject.backends[i], catalogue::format_value(y[0], type),
                             fmt::format("{:.{}g}", answers[0], type == OGEE_F64 ? 19 : 12), figure(error.ulps),
                             figure(error.share), verdict(error));
        overall.merge(error);
      }
    }
  }
  fmt::print("{}", table);
  return overall.within_bound();
}

}  // namespace ogee::cli
