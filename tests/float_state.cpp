// Kernels leave the floating-point control state alone, and stay right when the caller flushes subnormals.
#include <doctest/doctest.h>

#include <cfenv>
#include <cfloat>
#include <cmath>
#include <cstdint>

#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/accuracy/judge.hpp"
#include "tools/reference/reference.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace ogee::test {
namespace {

#if defined(__x86_64__)
constexpr std::uint64_t flush_results = 0x8000;  // FTZ
constexpr std::uint64_t flush_both = 0x8040;     // and DAZ
// Without the sticky exception flags, which are status.
std::uint64_t control() { return _mm_getcsr() & ~0x3FU; }
void set_control(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#elif defined(__aarch64__)
constexpr std::uint64_t flush_results = 1U << 24U;  // FZ, which flushes operands too
constexpr std::uint64_t flush_both = flush_results;
std::uint64_t control() {
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
void set_control(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }
#else
constexpr std::uint64_t flush_results = 0;
constexpr std::uint64_t flush_both = 0;
std::uint64_t control() { return std::fegetround(); }
void set_control(std::uint64_t bits) { std::fesetround(static_cast<int>(bits)); }
#endif

std::vector<float> run_with(std::uint64_t flush, const Subject& subject, std::span<const float> x) {
  const std::uint64_t before = control();
  set_control(before | flush);
  std::vector<float> y = subject.run(x);
  const std::uint64_t after = control();
  set_control(before);
  CHECK(after == (before | flush));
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

TEST_CASE("right for a caller that flushes subnormals" * doctest::skip(flush_both == 0)) {
  const std::vector<float> x = samples(100'000);
  std::vector<double> exact(x.size());
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const catalogue::Pass& pass : passes) {
      reference::evaluate(function, function.usual(), x, exact, pass.dy_at(x));
      for_each_subject(function, function.usual(), pass, [&](const Subject& subject) {
        check_flushed(subject, x, exact, run_with(flush_both, subject, x));
        if (flush_results != flush_both) {
          check_flushed(subject, x, exact, run_with(flush_results, subject, x));
        }
      });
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
