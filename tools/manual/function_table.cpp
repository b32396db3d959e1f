// Prints the table of docs/functions.md, from the function list and the reference.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/report/curve.hpp"
#include "tools/report/markdown.hpp"

namespace ogee {
namespace {

// Such as 0.01, or 1/6 where decimals would not end.
std::string number(double value) {
  const auto is_near = [](double a, double b) { return std::abs(a - b) <= 1e-7 * std::abs(b); };
  for (int denominator = 2; denominator < 10 && !is_near(report::rounded(value, 5), value); ++denominator) {
    if (const double numerator = std::round(value * denominator); is_near(numerator, value * denominator)) {
      return fmt::format("{:g}/{}", numerator, denominator);
    }
  }
  return fmt::format("{:.5g}", value + 0.0);
}

std::string rule(const catalogue::Function& function, std::size_t index) {
  switch (function.parameters[index].rule) {
    case catalogue::Rule::number:
      return ", may be infinite";
    case catalogue::Rule::nonzero:
      return ", not 0";
    case catalogue::Rule::positive:
      return ", above 0";
    case catalogue::Rule::not_below:
      return fmt::format(", at least {}, may be infinite", function.parameters[index - 1].name);
    case catalogue::Rule::finite:
      break;
  }
  return "";
}

void print_row(const catalogue::Function& function) {
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const catalogue::Parameter& parameter : function.parameters) {
    parameters.push_back(
        fmt::format("{} = {}{}", parameter.name, number(parameter.usual), rule(function, parameters.size())));
  }
  const auto limit = [](report::Real y, float x) {
    return number(y.value) + (std::isinf(x) ? "" : " at " + number(x));
  };
  const auto [low, high] = report::domain_of(function);
  const std::vector<report::Real> limits = report::curve_of(function).limits;
  fmt::print("| `{}` | {} | {} | {}, {} |\n", function.name, report::markdown(function.formula),
             fmt::join(parameters, "; "), limit(limits[0], low), limit(limits[1], high));
}

}  // namespace
}  // namespace ogee

int main() {  // NOLINT(bugprone-exception-escape): to abort is the right response
  fmt::print("| function | definition | parameters | limits |\n|---|---|---|---|\n");
  std::ranges::for_each(ogee::catalogue::functions(), ogee::print_row);
}
