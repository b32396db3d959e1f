// The reference agrees with each function's textbook formula, evaluated and differentiated in MPFR.
#include "tools/reference/reference.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/subjects.hpp"
#include "tools/accuracy/samples.hpp"
#include "tools/reference/definitions.hpp"
#include "tools/reference/precise.hpp"
#include "tools/reference/real.hpp"

namespace ogee::test {
namespace {

using catalogue::Array;

// The hardest case is a slope of 2^-253, to 40 bits, from values of 2^149 that lie 2^-400 apart.
struct ForF32 {
  using Real = reference::Real<896>;
  static constexpr long double step = 0x1p-400L;
  static constexpr long double tolerance = 0x1p-40L;  // 2^-16 ULP

  static long double reference(const Task& task, double x) {
    const double dy = 1;
    double exact = 0;
    reference::evaluate(task, {&x, 1}, {&dy, 1}, {&exact, 1});
    return exact;
  }
};

// Here it is 2^-2045, to 62 bits, from values of 2^1074 that lie 2^-1200 apart.
struct ForF64 {
  using Real = reference::Real<4416>;
  static constexpr long double step = 0x1p-1200L;
  static constexpr long double tolerance = 0x1p-61L;

  static long double reference(const Task& task, double x) {
    return reference::evaluate_precisely(task, x, 1).value_or(reference::Precise{}).wide;
  }
};

// The formula's value, or its slope over a step from x that is far finer than any of its features.
template <class For>
long double textbook(const Task& task, double x, int side = 1) {
  using Real = For::Real;
  mpfr_set_emin(mpfr_get_emin_min());
  mpfr_set_emax(mpfr_get_emax_max());
  long double result = NAN;
  reference::visit<Real>(task, [&](const auto& entry) {
    const Real value = entry.textbook(x);
    const Real step = side * For::step;
    result = (task.pass.backward ? (entry.textbook(x + step) - value) / step : value).to_long_double();
  });
  return result;
}

// As far as a result of the type can tell, going backward with any dy. Near a root, the bound that the
// reference serves is absolute.
template <class For>
bool agree(const Task& task, long double a, long double b, bool near_root = false) {
  if (std::isnan(a) || std::isnan(b)) {
    return std::isnan(a) && std::isnan(b);
  }
  const catalogue::Format& format = task.format();
  const long double top = 4.0L * format.top_binade() / (task.pass.backward ? format.smallest() / 2.0L : 1);
  const long double least =
      near_root ? 0x1p-4L : 2.0L * format.smallest_normal / (task.pass.backward ? format.largest() : 1);
  const auto saturated = [&](long double value) { return std::clamp(value, -top, top); };
  return std::abs(saturated(a) - saturated(b)) <=
         (task.pass.backward ? 4 : 1) * For::tolerance * std::max(std::abs(saturated(b)), least);
}

// Returns the number of inputs that could be compared.
template <class For>
std::size_t check_finite_inputs(const Task& task, View inputs) {
  INFO(describe(task));
  const bool backward = task.pass.backward;
  const bool usual = task.parameters == Task(*task.function, task.type).parameters;
  const reference::Interval root = reference::near_root(task);
  std::size_t compared = 0;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const double x = inputs[i];
    // At 0, a tiny power of |x| is sharper than any step.
    if (!std::isfinite(x) || (backward && x == 0 && !usual)) {
      continue;
    }
    mpfr_clear_overflow();
    const long double right = textbook<For>(task, x);
    // Even MPFR cannot hold e^(10^20), and then the result says nothing.
    if (mpfr_overflow_p() != 0 || (backward && std::isnan(right))) {
      continue;
    }
    const long double found = For::reference(task, x);
    const bool near_root = backward && std::abs(x - root.centre) <= root.radius;
    if (agree<For>(task, found, right, near_root)) {
      ++compared;
    } else {
      // Clamping to one point puts two kinks there.
      const bool kink = backward && ((x == task.parameters[0] && x == task.parameters[1]) ||
                                     !agree<For>(task, textbook<For>(task, x, -1), right, near_root));
      REQUIRE_MESSAGE(kink, "at ", x, ": ", found, " is off by ", found - right);
    }
  }
  return compared;
}

TEST_CASE("the reference for f32 and its derivative match MPFR") {
  const Array many = samples(OGEE_F32, 1'000);
  const Array few = samples(OGEE_F32, 60);
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const Task& task : usual_tasks(function, OGEE_F32)) {
      CHECK(check_finite_inputs<ForF32>(task, many) > many.size() / 16);
    }
    for (const Task& task : other_tasks(function, OGEE_F32)) {
      CHECK(check_finite_inputs<ForF32>(task, few) > few.size() / 16);
    }
  }
}

// So many bits are slow, so other parameters take turns at the inputs.
TEST_CASE("the reference for f64 and its derivative match the formulas in far more bits") {
  const Array x = samples(OGEE_F64, 40);
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const Task& task : usual_tasks(function, OGEE_F64)) {
      CHECK(check_finite_inputs<ForF64>(task, x) > x.size() / 16);
    }
    std::size_t next = 0;
    for (const Task& task : other_tasks(function, OGEE_F64)) {
      for (std::size_t i = 0; i < std::max<std::size_t>(thinned(4), 1); ++i, next += 37) {
        check_finite_inputs<ForF64>(task, x.view().part(next % x.size(), 1));
      }
    }
  }
}

// A fault could hide from MPFR only behind an estimate that is off by three quarters of the bound.
TEST_CASE("the estimate for f64 is within 3 ULP of MPFR") {
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const Task& task : usual_tasks(function, OGEE_F64)) {
      INFO(describe(task));
      const Array x = proof::samples(task, thinned(600));
      const std::vector<double> dy(x.size(), 1);
      std::vector<long double> estimates(x.size());
      reference::evaluate(task, x, dy, estimates);
      const reference::Interval root = reference::near_root(task);
      for (std::size_t i = 0; i < x.size(); ++i) {
        const long double exact = ForF64::reference(task, x[i]);
        const bool cancels = std::abs(x[i] - root.centre) <= root.radius || function.name == "hardsigmoid";
        const long double size = std::max(std::abs(exact), cancels ? 0x1p-4L : 0x1p-2050L);
        if (size < 0x1p2100L) {
          REQUIRE_MESSAGE(std::abs(estimates[i] - exact) <= std::scalbn(0x3p-52L, std::ilogb(size)), "at ", x[i]);
        }
      }
    }
  }
}

TEST_CASE("the reference rises and falls where its course says") {
  for (const catalogue::Function& function : catalogue::functions()) {
    std::vector<Task> tasks = other_tasks(function, OGEE_F32);
    tasks.emplace_back(function, OGEE_F32, passes[1]);
    const Array x = samples(OGEE_F32, 200);
    for (const Task& task : tasks) {
      const reference::Course course = reference::course(task);
      for (std::size_t i = 0; task.pass.backward && i < x.size(); ++i) {
        const int direction = x[i] < course.turn ? course.before : course.after;
        const bool at_turn = std::abs(x[i] - course.turn) <= 0x1p-40 * std::abs(course.turn);
        REQUIRE_MESSAGE((at_turn || !(ForF32::reference(task, x[i]) * direction < 0)), describe(task), " at ", x[i]);
      }
    }
  }
}

TEST_CASE("the reference and its derivative at infinity are their limits") {
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const Task& task : usual_tasks(function, OGEE_F32)) {
      for (const double sign : {-1.0, 1.0}) {
        const long double far =
            task.pass.backward ? ForF32::reference(task, sign * 0x1p120) : textbook<ForF32>(task, sign * 0x1p50);
        const long double limit = std::abs(far) > 0x1p30 ? far * HUGE_VAL : far;
        for (const auto reference : {ForF32::reference, ForF64::reference}) {
          CHECK_MESSAGE(agree<ForF32>({function, OGEE_F32}, reference(task, sign * HUGE_VAL), limit), describe(task),
                        " towards ", sign);
        }
      }
    }
  }
  CHECK(ForF32::reference({catalogue::find_function("leaky_relu"), catalogue::Arguments{0}}, -HUGE_VAL) == 0);
  const Task falling(catalogue::find_function("softplus"), catalogue::Arguments{-2});
  CHECK(ForF32::reference(falling, -HUGE_VAL) == -HUGE_VAL);
  CHECK(ForF32::reference(falling, HUGE_VAL) == 0);
}

}  // namespace
}  // namespace ogee::test
