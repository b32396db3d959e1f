// The reference agrees with each function's textbook formula, evaluated and differentiated in MPFR.
#include "tools/reference/reference.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/reference/definitions.hpp"
#include "tools/reference/real.hpp"

namespace ogee::test {
namespace {

using Real = reference::Real<896>;

void widen_exponents() {
  mpfr_set_emin(mpfr_get_emin_min());
  mpfr_set_emax(mpfr_get_emax_max());
}

double textbook(const catalogue::Function& function, const catalogue::Arguments& arguments, double x) {
  double value = NAN;
  reference::visit<Real>({function, arguments}, [&](auto entry) { value = entry.textbook(Real(x)).to_double(); });
  return value;
}

// The formula's slope over a step from x that is far finer than any of its features.
double textbook_slope(const catalogue::Function& function, const catalogue::Arguments& arguments, double x,
                      double step) {
  double slope = NAN;
  reference::visit<Real>({function, arguments}, [&](auto entry) {
    slope = ((entry.textbook(Real(x) + step) - entry.textbook(Real(x))) / step).to_double();
  });
  return slope;
}

// To 2^-16 ULP of an f32, in which everything past 2^129 is the same.
bool agree(double a, double b) {
  if (std::isnan(a) || std::isnan(b)) {
    return std::isnan(a) && std::isnan(b);
  }
  const auto saturated = [](double value) { return std::clamp(value, -0x1p129, 0x1p129); };
  return std::abs(saturated(a) - saturated(b)) <= 0x1p-40 * std::max(std::abs(saturated(b)), 0x1p-125);
}

// The same for its product with any dy. Near a root, the bound that it serves is absolute.
bool slopes_agree(double a, double b, bool near_root) {
  const auto saturated = [](double value) { return std::clamp(value, -0x1p279, 0x1p279); };
  return std::abs(saturated(a) - saturated(b)) <=
         0x1p-38 * std::max(std::abs(saturated(b)), near_root ? 0x1p-4 : 0x1p-253);
}

void check_slopes(const catalogue::Function& function, const catalogue::Arguments& arguments,
                  std::span<const float> inputs) {
  INFO(describe(function, arguments));
  constexpr double step = 0x1p-400;
  const reference::Interval root = reference::near_root({function, arguments});
  std::size_t compared = 0;
  for (const float x : inputs) {
    // At 0, a tiny power of |x| is sharper than any step.
    if (!std::isfinite(x) || (x == 0 && arguments != function.usual())) {
      continue;
    }
    mpfr_clear_overflow();
    const double right = textbook_slope(function, arguments, x, step);
    if (std::isnan(right) || mpfr_overflow_p() != 0) {
      continue;
    }
    const double slope = reference::evaluate(function, arguments, x, 1);
    const bool near_root = std::abs(x - root.centre) <= root.radius;
    if (slopes_agree(slope, right, near_root)) {
      ++compared;
    } else {
      // Clamping to one point puts two kinks there.
      const bool kink = (x == arguments[0] && x == arguments[1]) ||
                        !slopes_agree(textbook_slope(function, arguments, x, -step), right, near_root);
      REQUIRE_MESSAGE(kink, "at ", x, ": ", slope, " is off by ", slope - right);
    }
  }
  CHECK(compared > inputs.size() / 16);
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
    // Even MPFR cannot hold e^(10^20), and then the result says nothing.
    if (mpfr_overflow_p() != 0) {
      continue;
    }
    const double value = reference::evaluate(function, arguments, x);
    REQUIRE_MESSAGE(agree(value, expected), "at ", x, ": ", value, " is off by ", value - expected);
    ++compared;
  }
  CHECK(compared > inputs.size() / 16);
}

TEST_CASE("the reference matches MPFR") {
  widen_exponents();
  const std::vector<float> many = samples(2'000);
  const std::vector<float> few = samples(100);
  for (const catalogue::Function& function : catalogue::functions()) {
    check_finite_inputs(function, function.usual(), many);
    for (const catalogue::Arguments& arguments : other_arguments(function)) {
      check_finite_inputs(function, arguments, few);
    }
  }
}

TEST_CASE("the reference's derivative matches differences in MPFR") {
  widen_exponents();
  const std::vector<float> many = samples(1'000);
  const std::vector<float> few = samples(60);
  for (const catalogue::Function& function : catalogue::functions()) {
    check_slopes(function, function.usual(), many);
    for (const catalogue::Arguments& arguments : other_arguments(function)) {
      check_slopes(function, arguments, few);
    }
  }
}

TEST_CASE("the reference's derivative at infinity is its limit") {
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const float sign : {-1.0F, 1.0F}) {
      const double far = reference::evaluate(function, function.usual(), sign * 0x1p120F, 1);
      const double limit = std::abs(far) > 0x1p30 ? std::copysign(HUGE_VAL, far) : far;
      CHECK_MESSAGE(agree(reference::evaluate(function, function.usual(), sign * HUGE_VALF, 1), limit),
                    describe(function, function.usual()), " towards ", sign);
    }
  }
}

TEST_CASE("the reference at infinity is the limit of the formula") {
  widen_exponents();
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
