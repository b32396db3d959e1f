// The reference agrees with each function's textbook formula, evaluated in MPFR.
#include "tools/reference/reference.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/real.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/reference/definitions.hpp"

namespace ogee::test {
namespace {

double textbook(const catalogue::Function& function, const catalogue::Arguments& arguments, double x) {
  double value = NAN;
  reference::visit(function, arguments, [&](auto entry) { value = entry.textbook(Real(x)).to_double(); });
  return value;
}

// To 2^-16 ULP of an f32, in which everything past 2^129 is the same.
bool agree(double a, double b) {
  const auto saturated = [](double value) { return std::clamp(value, -0x1p129, 0x1p129); };
  return std::abs(saturated(a) - saturated(b)) <= 0x1p-40 * std::max(std::abs(saturated(b)), 0x1p-125);
}

void check_finite_inputs(const catalogue::Function& function, const catalogue::Arguments& arguments,
                         std::span<const float> inputs) {
  INFO(describe(function, arguments));
  std::size_t compared = 0;
  for (const float x : inputs) {
    if (!std::isfinite(x)) {
      continue;
    }
    mpfr_clear_overflow();
    const double expected = textbook(function, arguments, x);
    // Even MPFR cannot hold e^(10^20), and then an infinite result says nothing.
    if (mpfr_overflow_p() != 0 && std::isinf(expected)) {
      continue;
    }
    const double value = reference::evaluate(function, arguments, x);
    REQUIRE_MESSAGE(agree(value, expected), "at ", x, ": ", value, " is off by ", value - expected);
    ++compared;
  }
  CHECK(compared > inputs.size() / 3);
}

TEST_CASE("the reference matches MPFR") {
  mpfr_set_emax(mpfr_get_emax_max());
  const std::vector<float> many = samples(8'000);
  const std::vector<float> few = samples(600);
  for (const catalogue::Function& function : catalogue::functions()) {
    check_finite_inputs(function, function.usual(), many);
    for (const catalogue::Arguments& arguments : other_arguments(function)) {
      check_finite_inputs(function, arguments, few);
    }
  }
}

TEST_CASE("the reference at infinity is the limit of the formula") {
  mpfr_set_emax(mpfr_get_emax_max());
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const float sign : {-1.0F, 1.0F}) {
      const double far = textbook(function, function.usual(), sign * 0x1p50);
      const double limit = std::abs(far) > 0x1p30 ? std::copysign(HUGE_VAL, far) : far;
      CHECK_MESSAGE(agree(reference::evaluate(function, function.usual(), sign * HUGE_VALF), limit),
                    describe(function, function.usual()), " towards ", sign);
    }
  }
  CHECK(reference::evaluate(catalogue::find_function("leaky_relu"), {0}, -HUGE_VALF) == 0);
  CHECK(reference::evaluate(catalogue::find_function("softplus"), {-2}, -HUGE_VALF) == -HUGE_VAL);
  CHECK(reference::evaluate(catalogue::find_function("softplus"), {-2}, HUGE_VALF) == 0);
}

}  // namespace
}  // namespace ogee::test
