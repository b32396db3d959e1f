// An element's bits depend on neither its position nor its neighbours.
#include <doctest/doctest.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <limits>
#include <random>

#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"

namespace ogee::test {
namespace {

// Runs the probes spacing apart in x, and compares with each run alone.
void check_among(const Subject& subject, std::span<const float> probes, std::vector<float> x) {
  const std::size_t spacing = x.size() / probes.size();
  for (std::size_t i = 0; i < probes.size(); ++i) {
    x[i * spacing] = probes[i];
  }
  const std::vector<float> y = subject.run(x);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    float alone = 0;
    subject.run(&probes[i], &alone, 1);
    if (!same_bits({&y[i * spacing], 1}, {&alone, 1})) {
      FAIL_CHECK("at ", probes[i], ": ", alone, " alone, off by ", y[i * spacing] - alone, " in company");
      return;
    }
  }
}

TEST_CASE("the same bits alone, in order and shuffled") {
  const std::vector<float> in_order = samples(20'000);
  std::vector<float> shuffled = in_order;
  std::ranges::shuffle(shuffled, std::mt19937(1));
  for_each_subject([&](const Subject& subject) {
    check_among(subject, in_order, in_order);
    check_among(subject, shuffled, shuffled);
  });
}

// A kernel may take a slower path when any lane is extreme; the other lanes must not notice.
TEST_CASE("the same bits among ordinary, far-out, infinite and NaN neighbours") {
  constexpr std::size_t spacing = 67;  // prime, so that the probes visit every lane
  const std::vector<float> probes = samples(1'000);
  for_each_subject([&](const Subject& subject) {
    for (const float neighbour : {0.5F, 1e-40F, -12.0F, -100.0F, 100.0F, -FLT_MAX, -HUGE_VALF, HUGE_VALF, NAN,
                                  std::numeric_limits<float>::signaling_NaN()}) {
      CAPTURE(neighbour);
      std::vector<float> x(probes.size() * spacing, neighbour);
      check_among(subject, probes, x);
      // A lone neighbour among ordinary values can upset a search for the extreme lane where a crowd does not.
      for (std::size_t i = 0; i < x.size(); ++i) {
        x[i] = i % 53 == 0 ? neighbour : 0.5F;
      }
      check_among(subject, probes, x);
    }
  });
}

}  // namespace
}  // namespace ogee::test
