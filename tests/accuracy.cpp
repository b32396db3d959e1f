// Every kernel stays within its bound on samples of the whole domain.
#include <doctest/doctest.h>

#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/accuracy/judge.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::test {
namespace {

void check_accuracy(const catalogue::Function& function, const catalogue::Arguments& arguments,
                    std::span<const float> x) {
  std::vector<double> exact(x.size());
  reference::evaluate(function, arguments, x, exact);
  for_each_subject(function, arguments, [&](const Subject& subject) {
    const proof::Error error = proof::judge(proof::bound_of(function, subject.tier), x, exact, subject.run(x));
    CHECK_MESSAGE(error.within_bound(), describe(error));
  });
}

TEST_CASE("within the bound at the usual parameters") {
  const std::vector<float> x = samples(5'000'000);
  for (const catalogue::Function& function : catalogue::functions()) {
    check_accuracy(function, function.usual(), x);
  }
}

TEST_CASE("within the bound at other parameters, extreme ones too") {
  const std::vector<float> x = samples(300'000);
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const catalogue::Arguments& arguments : other_arguments(function)) {
      check_accuracy(function, arguments, x);
    }
  }
}

}  // namespace
}  // namespace ogee::test
