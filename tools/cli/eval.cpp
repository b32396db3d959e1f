#include <fmt/format.h>

#include <algorithm>

#include "tools/accuracy/judge.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/figures.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::cli {

bool eval(const Selection& selection, const std::vector<std::string>& inputs) {
  const Subject subject = resolve(selection).front();
  std::vector<float> values(inputs.size());
  std::ranges::transform(inputs, values.begin(), catalogue::parse_float);
  std::vector<proof::Kernel> kernels;
  kernels.reserve(subject.candidates.size());
  for (const proof::Candidate& candidate : subject.candidates) {
    kernels.push_back(candidate.make_kernel());
  }

  constexpr auto row = "{:<16}{:<10}{:<10}{:<16}{:<20}{:>10}{:>10}  {}\n";
  fmt::print(row, "x", "tier", "back end", "value", "reference", "ULP", "of bound", "verdict");
  proof::Error overall;
  for (const float x : values) {
    const auto dy = subject.pass.backward ? std::optional(subject.pass.dy_at({&x, 1}).front()) : std::nullopt;
    const double exact = reference::evaluate(*subject.function, subject.arguments, x, dy);
    for (std::size_t i = 0; i < kernels.size(); ++i) {
      const ogee_accuracy tier = subject.candidates[i].tier;
      float y = 0;
      kernels[i](&x, &y, 1);
      const proof::Error error =
          proof::judge(proof::bound_of(*subject.function, tier, subject.arguments, subject.pass), x, exact, y, dy);
      fmt::print(row, x, catalogue::tier_name(tier), subject.backends[i], y, fmt::format("{:.12g}", exact),
                 figure(error.ulps), figure(error.share), verdict(error));
      overall.merge(error);
    }
  }
  return overall.within_bound();
}

}  // namespace ogee::cli
