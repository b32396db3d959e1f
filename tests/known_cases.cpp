// The inputs listed in data/, on every back end and in every tier.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>

#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/accuracy/judge.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::test {
namespace {

struct Case {
  const catalogue::Function* function;
  catalogue::Arguments arguments;
  catalogue::Pass pass;
  float x;
  std::map<std::string, std::string> columns;

  [[nodiscard]] std::optional<float> dy() const {
    return pass.backward ? std::optional(pass.dy_at({&x, 1}).front()) : std::nullopt;
  }
  [[nodiscard]] double exact() const { return reference::evaluate(*function, arguments, x, dy()); }
};

// The rows whose function and type exist, and which name an input. Files may be joined end to end.
// NAME_grad is the backward kernel, with a dy of 1 unless a column gives another.
std::vector<Case> read_cases(const std::string& name) {
  std::ifstream file(OGEE_TEST_DATA "/" + name);
  REQUIRE_MESSAGE(file.is_open(), name);
  const auto functions = catalogue::functions();
  std::vector<std::string> header;
  std::vector<Case> cases;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line.starts_with('#')) {
      continue;
    }
    const std::vector<std::string> fields = catalogue::split(line, '\t');
    if (fields.front() == "function") {
      header = fields;
      continue;
    }
    REQUIRE_MESSAGE(fields.size() == header.size(), line);
    std::map<std::string, std::string> columns;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      columns[header[i]] = fields[i];
    }
    const std::size_t suffix = columns["function"].find("_grad");
    const std::string function_name = columns["function"].substr(0, suffix);
    columns.try_emplace("dy", suffix == std::string::npos ? "-" : "1");
    const auto function =
        std::ranges::find_if(functions, [&](const auto& candidate) { return candidate.name == function_name; });
    if (function != functions.end() && columns["dtype"] == "f32" && columns["input"] != "-") {
      cases.push_back({&*function, catalogue::parse_arguments(*function, columns["params"]),
                       catalogue::parse_pass(columns["dy"]), catalogue::parse_float(columns["input"]), columns});
    }
  }
  REQUIRE_MESSAGE(!cases.empty(), name);
  return cases;
}

void check_within_bound(const Case& known, double exact) {
  for_each_subject(*known.function, known.arguments, known.pass, [&](const Subject& subject) {
    const float y = subject.run({&known.x, 1}).front();
    const proof::Error error = proof::judge(subject.bound(), known.x, exact, y, known.dy());
    CHECK_MESSAGE(error.within_bound(), describe(error));
  });
}

TEST_CASE("hard cases") {
  for (const Case& known : read_cases("hard-cases.tsv")) {
    const float expected = catalogue::parse_float(known.columns.at("expected"));
    const double exact = known.exact();
    INFO(describe(*known.function, known.arguments), " at ", known.columns.at("input"));
    CHECK((std::isnan(expected) ? std::isnan(exact) : static_cast<float>(exact) == expected));
    check_within_bound(known, exact);
    check_within_bound(known, expected);
    if (known.columns.at("kind") == "signed_zero") {
      for_each_subject(*known.function, known.arguments,
                       [&](const Subject& subject) { CHECK(same_bits(subject.run({&known.x, 1}), {&expected, 1})); });
    }
  }
}

TEST_CASE("the worst inputs that sweeps have found") {
  for (const Case& known : read_cases("worst-inputs.tsv")) {
    check_within_bound(known, known.exact());
  }
}

}  // namespace
}  // namespace ogee::test
