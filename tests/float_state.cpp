// Kernels leave the floating-point control state alone, and stay right when the caller flushes subnormals.
#include <doctest/doctest.h>

#include <algorithm>
#include <cfenv>
#include <cfloat>
#include <cmath>
#include <cstdint>

#include "tests/support/flush.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/accuracy/judge.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::test {
namespace {

std::vector<float> run_with(std::uint64_t flush, const Subject& subject, std::span<const float> x) {
  std::vector<float> y;
  run_flushing(flush, [&] { y = subject.run(x); });
  return y;
}

bool is_subnormal(float value) { return std::fpclassify(value) == FP_SUBNORMAL; }

// Flushing excuses three things: 0 where the bound allows a subnormal result, a subnormal dy, and, for a
// subnormal input, what such a caller reads as f(0).
void check_flushed(const Subject& subject, std::span<const float> x, std::span<const double> exact,
                   std::vector<float> y) {
  const proof::Bound bound = subject.bound();
  const std::vector<float> dy = subject.pass.dy_at(x);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto factor = dy.empty() ? std::nullopt : std::optional(dy[i]);
    const float zero = std::copysign(0.0F, x[i]);
    const auto least = static_cast<float>(std::copysign(FLT_MIN, exact[i]));
    const bool result_flushed =
        y[i] == 0 && exact[i] != 0 &&
        (std::abs(exact[i]) < FLT_MIN || proof::judge(bound, x[i], exact[i], least, factor).within_bound());
    const bool input_flushed =
        is_subnormal(x[i]) &&
        proof::judge(bound, zero, reference::evaluate(*subject.function, subject.arguments, zero, factor),
                     is_subnormal(y[i]) ? std::copysign(0.0F, y[i]) : y[i], factor)
            .within_bound();
    if (result_flushed || input_flushed || is_subnormal(factor.value_or(1))) {
      y[i] = static_cast<float>(exact[i]);
    }
  }
  const proof::Error error = proof::judge(bound, x, exact, y, dy);
  CHECK_MESSAGE(error.within_bound(), describe(error));
}

void check_flushing(const catalogue::Function& function, const catalogue::Arguments& arguments,
                    std::span<const float> x) {
  std::vector<double> exact(x.size());
  for (const catalogue::Pass& pass : passes) {
    reference::evaluate(function, arguments, x, exact, pass.dy_at(x));
    for_each_subject(function, arguments, pass, [&](const Subject& subject) {
      check_flushed(subject, x, exact, run_with(flush_both, subject, x));
      if (flush_results != flush_both) {
        check_flushed(subject, x, exact, run_with(flush_results, subject, x));
      }
    });
  }
}

TEST_CASE("right for a caller that flushes subnormals" * doctest::skip(flush_both == 0)) {
  const std::vector<float> many = samples(100'000);
  const std::vector<float> few = samples(2'000);
  for (const catalogue::Function& function : catalogue::functions()) {
    check_flushing(function, function.usual(), many);
    for (const catalogue::Arguments& arguments : other_arguments(function)) {
      if (std::ranges::none_of(arguments, is_subnormal)) {
        check_flushing(function, arguments, few);
      }
    }
  }
}

TEST_CASE("the control state is left alone") {
  const std::vector<float> x = special_values();
  for_each_subject([&](const Subject& subject) {
    for (const int rounding : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
      std::fesetround(rounding);
      run_with(0, subject, x);
      CHECK(std::fegetround() == rounding);
    }
  });
}

}  // namespace
}  // namespace ogee::test
