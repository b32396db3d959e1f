// The inputs listed in data/, on every back end and in every tier.
#include <doctest/doctest.h>

#include <cmath>
#include <fstream>
#include <map>

#include "tests/support/subjects.hpp"
#include "tools/accuracy/answers.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/reference/precise.hpp"

namespace ogee::test {
namespace {

using catalogue::Array;

struct Case {
  Task task;
  Array x;
  std::map<std::string, std::string> columns;
};

// The rows that name an input. Files may be joined end to end.
// NAME_grad is the backward kernel, with a dy of 1 unless a column gives another.
std::vector<Case> read_cases(const std::string& name) {
  std::ifstream file(OGEE_TEST_DATA "/" + name);
  REQUIRE_MESSAGE(file.is_open(), name);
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
    if (columns["input"] != "-") {
      const ogee_type type = catalogue::find_type(columns["dtype"]);
      const double x = catalogue::parse_value(columns["input"], type);
      cases.push_back(
          {catalogue::parse_task(catalogue::find_function(function_name), type, columns["params"], columns["dy"]),
           Array(type, {&x, 1}), columns});
    }
  }
  REQUIRE_MESSAGE(!cases.empty(), name);
  return cases;
}

bool has_reference(const Case& known) { return known.task.type != OGEE_F64 || reference::can_judge_f64(); }

// Returns the exact result.
long double check_within_bound(const Case& known) {
  proof::Answers answers(known.task, known.x);
  for_each_subject(known.task, [&](const Subject& subject) {
    const proof::Error error = answers.judge(subject.bound(), subject.run(known.x));
    CHECK_MESSAGE(error.within_bound(), describe(error));
  });
  return answers[0];
}

TEST_CASE("hard cases") {
  for (const Case& known : read_cases("hard-cases.tsv")) {
    const double expected = catalogue::parse_value(known.columns.at("expected"), known.task.type);
    INFO(describe(known.task), " at ", known.columns.at("input"));
    if (has_reference(known)) {
      const double rounded = known.task.format().round(static_cast<double>(check_within_bound(known)));
      CHECK((std::isnan(expected) ? std::isnan(rounded) : rounded == expected));
    }
    for_each_subject(known.task, [&](const Subject& subject) {
      const double y = subject.run(known.x)[0];
      const proof::Error error = proof::judge(subject.bound(), known.x[0], expected, y, known.task.pass.dy);
      CHECK_MESSAGE(error.within_bound(), describe(error));
      if (known.columns.at("kind") == "signed_zero") {
        CHECK(same_bits({&y, 1}, {&expected, 1}));
      }
    });
  }
}

TEST_CASE("the worst inputs that sweeps have found") {
  for (const Case& known : read_cases("worst-inputs.tsv")) {
    if (has_reference(known)) {
      check_within_bound(known);
    }
  }
}

}  // namespace
}  // namespace ogee::test
