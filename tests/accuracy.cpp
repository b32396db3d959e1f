// Every kernel stays within its bound on samples of the whole domain.
#include <doctest/doctest.h>

#include <cfloat>
#include <cmath>

#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/accuracy/judge.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::test {
namespace {

void check_accuracy(const catalogue::Function& function, const catalogue::Arguments& arguments,
                    const catalogue::Pass& pass, std::span<const float> x) {
  const std::vector<float> dy = pass.dy_at(x);
  std::vector<double> exact(x.size());
  reference::evaluate(function, arguments, x, exact, dy);
  for_each_subject(function, arguments, pass, [&](const Subject& subject) {
    const proof::Error error = proof::judge(subject.bound(), x, exact, subject.run(x), dy);
    CHECK_MESSAGE(error.within_bound(), describe(error));
  });
}

// x, then the floats around each parameter, where curves centre or bend, and x at each one's scale.
std::vector<float> with_neighbours(std::vector<float> x, const catalogue::Arguments& arguments) {
  const std::size_t count = x.size();
  for (const float parameter : arguments) {
    if (parameter == 0) {
      continue;
    }
    x.insert(x.end(),
             {parameter, -parameter, std::nextafter(parameter, 0.0F), std::nextafter(parameter, 2 * parameter)});
    for (std::size_t i = count - (count / 8); i < count; ++i) {
      x.insert(x.end(), {x[i] * parameter, x[i] / parameter});
    }
  }
  return x;
}

TEST_CASE("within the bound at the usual parameters") {
  const std::vector<float> x = samples(1'000'000);
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const catalogue::Pass& pass : passes) {
      check_accuracy(function, function.usual(), pass, x);
    }
  }
}

TEST_CASE("within the bound for extreme dy") {
  const std::vector<float> x = samples(50'000);
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const float dy : {0.0F, FLT_TRUE_MIN, -FLT_MIN, 1.0F, 1e30F, -FLT_MAX, HUGE_VALF, NAN}) {
      check_accuracy(function, function.usual(), {.backward = true, .dy = dy}, x);
    }
  }
}

TEST_CASE("within the bound at other parameters, extreme ones too") {
  const std::vector<float> many = samples(20'000);
  const std::vector<float> few = samples(1'000);
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const catalogue::Arguments& arguments : other_arguments(function)) {
      for (const catalogue::Pass& pass : passes) {
        check_accuracy(function, arguments, pass, with_neighbours(many, arguments));
      }
      for (const float dy : {FLT_MAX, -HUGE_VALF}) {
        check_accuracy(function, arguments, {.backward = true, .dy = dy}, with_neighbours(few, arguments));
      }
    }
  }
}

}  // namespace
}  // namespace ogee::test
