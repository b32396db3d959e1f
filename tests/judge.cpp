// The measurement itself: it must count errors rightly, and notice each kind of fault.
#include "tools/accuracy/judge.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "tools/accuracy/answers.hpp"
#include "tools/accuracy/measure.hpp"
#include "tools/accuracy/samples.hpp"
#include "tools/reference/precise.hpp"

namespace ogee::test {
namespace {

proof::Error judge(const char* name, ogee_accuracy tier, float x, double exact, float y) {
  return proof::judge(proof::bound_of({catalogue::find_function(name), OGEE_F32}, tier), x, exact, y);
}

double ulps(double exact, float y) { return judge("silu", OGEE_STANDARD, 1, exact, y).ulps.value; }

void relu(const float* x, float* y, std::size_t n) {
  std::transform(x, x + n, y, [](float value) { return value < 0 ? 0 : value; });
}

TEST_CASE("errors are in ULPs of the exact result") {
  CHECK(ulps(1, 1) == 0);
  CHECK(ulps(1, 1 + 0x3p-23F) == 3);
  CHECK(ulps(1, 1 - 0x1p-24F) == 0.5);
  CHECK(ulps(-1 + 0x1p-24, -1) == 1);
  CHECK(ulps(0x5p-149, 0) == 5);
  CHECK(ulps(0, -0x2p-149F) == 2);
  CHECK(judge("silu", OGEE_STANDARD, 1, 1 + 0x7p-24, 1).within_bound());
  CHECK_FALSE(judge("silu", OGEE_STANDARD, 1, 1 + 0x7.1p-24, 1).within_bound());
}

TEST_CASE("infinity is right only past the largest f32") {
  CHECK(ulps(1e300, HUGE_VALF) == 0);
  CHECK(ulps(-HUGE_VAL, -HUGE_VALF) == 0);
  CHECK(ulps(0x1p128 - 0x1p103, HUGE_VALF) == 0.5);
  CHECK(ulps(FLT_MAX, HUGE_VALF) == HUGE_VAL);
  CHECK(ulps(1e300, -HUGE_VALF) == HUGE_VAL);
  CHECK(ulps(1e39, FLT_MAX) > 1e6);
}

TEST_CASE("the fast bound is absolute below 1, but relative for normal results of exp") {
  CHECK(judge("silu", OGEE_FAST, -20, -4e-8, 9e-6F).within_bound());
  CHECK_FALSE(judge("silu", OGEE_FAST, -20, -4e-8, 1.1e-5F).within_bound());
  CHECK(judge("silu", OGEE_FAST, 1000, 1000, 1000.009F).within_bound());
  CHECK_FALSE(judge("silu", OGEE_FAST, 1000, 1000, 1000.011F).within_bound());
  CHECK(judge("exp", OGEE_FAST, -20, 2e-9, 2.00001e-9F).within_bound());
  CHECK_FALSE(judge("exp", OGEE_FAST, -20, 2e-9, 2.00003e-9F).within_bound());
  CHECK(judge("exp", OGEE_FAST, -90, 8e-40, 0).within_bound());
}

TEST_CASE("a broken promise fails in every tier") {
  for (const ogee_accuracy tier : catalogue::tiers) {
    CHECK(judge("gelu", tier, NAN, NAN, -NAN).within_bound());
    CHECK_FALSE(judge("gelu", tier, NAN, NAN, 0).within_bound());
    CHECK_FALSE(judge("gelu", tier, 1, 0.84, NAN).within_bound());
    CHECK_FALSE(judge("gelu", tier, -HUGE_VALF, 0, -FLT_TRUE_MIN).within_bound());
    CHECK_FALSE(judge("gelu", tier, HUGE_VALF, HUGE_VAL, FLT_MAX).within_bound());
    CHECK_FALSE(judge("sigmoid", tier, 30, 1, 1 + FLT_EPSILON).within_bound());
    CHECK_FALSE(judge("sigmoid", tier, -200, 0, -FLT_TRUE_MIN).within_bound());
    CHECK(judge("tanh", tier, -0.0F, -0.0, -0.0F).within_bound());
    CHECK_FALSE(judge("tanh", tier, -0.0F, -0.0, 0).within_bound());
    CHECK_FALSE(judge("relu", tier, 1, 1, 1 - 0x1p-24F).within_bound());
  }
}

TEST_CASE("backward bounds scale with dy, and are absolute only near a root") {
  const auto within = [](const char* name, ogee_accuracy tier, float x, float dy, double exact, float dx) {
    const catalogue::Function& function = catalogue::find_function(name);
    return proof::judge(proof::bound_of(function, tier, function.usual(), {.backward = true}), x, exact, dx, dy)
        .within_bound();
  };
  CHECK(within("silu", OGEE_STANDARD, 5, 1, 1 + 0x9p-24, 1));
  CHECK_FALSE(within("silu", OGEE_STANDARD, 5, 1, 1 + 0x9.1p-24, 1));
  CHECK(within("silu", OGEE_STANDARD, -1.5, -8, 0x8p-24, 0));
  CHECK_FALSE(within("silu", OGEE_STANDARD, -1.5, -8, 0x9p-24, 0));
  CHECK_FALSE(within("silu", OGEE_STANDARD, -1.55F, -8, 0x8p-24, 0));
  CHECK(within("silu", OGEE_FAST, -9, 1e-3F, 0.9e-8, 0));
  CHECK_FALSE(within("silu", OGEE_FAST, -9, 1e-3F, 1.1e-8, 0));
  CHECK_FALSE(within("silu", OGEE_FAST, -HUGE_VALF, 1, 0, 1e-9F));
  CHECK_FALSE(within("exp", OGEE_STANDARD, -200, HUGE_VALF, HUGE_VAL, NAN));
  CHECK_FALSE(within("exp", OGEE_FAST, -200, HUGE_VALF, HUGE_VAL, 0));
  CHECK_FALSE(within("relu", OGEE_STANDARD, NAN, 0, NAN, 0));
  CHECK_FALSE(within("relu", OGEE_STANDARD, -1, NAN, NAN, 0));
}

bool passes(const char* name, ogee_type type, ogee_accuracy tier, double x, double y) {
  const catalogue::Task task(catalogue::find_function(name), type);
  const catalogue::Array input(type, {&x, 1});
  return proof::Answers(task, input).judge(proof::bound_of(task, tier), catalogue::Array(type, {&y, 1})).within_bound();
}

TEST_CASE("each format rounds to nearest even, through subnormals and overflow") {
  const catalogue::Format& f16 = catalogue::format_of(OGEE_F16);
  CHECK(f16.encode(1 + 0x1p-11) == 0x3C00);
  CHECK(f16.encode(-1 - 0x3p-11) == 0xBC02);
  CHECK(f16.encode(0x3p-25) == 2);
  CHECK(f16.round(65519.9) == 65504);
  CHECK(f16.round(65520) == HUGE_VAL);
  for (std::uint64_t bits = 0; bits <= 0x7F80; ++bits) {
    const double value = std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16U));
    REQUIRE(catalogue::format_of(OGEE_BF16).decode(bits) == value);
    REQUIRE(catalogue::format_of(OGEE_BF16).encode(value) == bits);
  }
}

TEST_CASE("16-bit results are held to their own ULP") {
  CHECK(passes("exp", OGEE_F16, OGEE_STANDARD, 1, 2.71875));
  CHECK_FALSE(passes("exp", OGEE_F16, OGEE_STANDARD, 1, 2.71875 - 0x1p-9));
  CHECK_FALSE(passes("exp", OGEE_F16, OGEE_STANDARD, 12, 65504));
  CHECK(passes("gelu", OGEE_BF16, OGEE_FAST, -6, 0));
  CHECK_FALSE(passes("gelu", OGEE_BF16, OGEE_STANDARD, -6, 0));
}

TEST_CASE("MPFR decides near-ties, and judges f64" * doctest::skip(!reference::can_judge_f64())) {
  // Half of x, and 2^-131 of that more.
  CHECK(passes("gelu", OGEE_BF16, OGEE_STRICT, 0x5p-133, 0x3p-133));
  CHECK_FALSE(passes("gelu", OGEE_BF16, OGEE_STRICT, 0x5p-133, 0x2p-133));
  CHECK(passes("gelu", OGEE_BF16, OGEE_STANDARD, 0x5p-133, 0x2p-133));
  // e is 0.33 ULP above its double.
  CHECK(passes("exp", OGEE_F64, OGEE_STANDARD, 1, std::numbers::e + 0x4p-51));
  CHECK_FALSE(passes("exp", OGEE_F64, OGEE_FAST, 1, std::numbers::e - 0x4p-51));
  CHECK_FALSE(passes("exp", OGEE_F64, OGEE_STANDARD, -742, 0));
}

TEST_CASE("strict results must be monotonic on each side of a turn") {
  const auto in_order = [](const char* name, std::array<float, 2> x, std::array<float, 2> y) {
    const std::array<double, 2> exact{y[0], y[1]};
    const proof::Error error =
        proof::judge(proof::bound_of({catalogue::find_function(name), OGEE_F32}, OGEE_STRICT), x, exact, y);
    return error.within_bound() && !error.out_of_order;
  };
  CHECK(in_order("exp", {1, 2}, {3, 3}));
  CHECK_FALSE(in_order("exp", {1, 2}, {3, 2}));
  CHECK(in_order("gelu", {-2, -3}, {-2, -1}));
  CHECK_FALSE(in_order("gelu", {-2, -3}, {-1, -2}));
  CHECK(in_order("gelu", {-1, -0.5}, {-1, -2}));
}

TEST_CASE("f64 samples hold both sides of where a result overflows") {
  const catalogue::Array x = proof::samples({catalogue::find_function("exp"), OGEE_F64}, 1000);
  std::size_t found = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    found += x[i] == 0x1.62e42fefa39efp+9 || x[i] == 0x1.62e42fefa39f0p+9 ? 1 : 0;
  }
  CHECK(found == 2);
}

TEST_CASE("one wrong result is found wherever it lies, on any number of threads") {
  const catalogue::Function& function = catalogue::find_function("relu");
  std::vector<float> values((3 * proof::block_size) + 5, 1.5F);
  const auto faulty = [](const float* x, float* y, std::size_t n) {
    relu(x, y, n);
    std::replace(y, y + n, 3.0F, 3 + 0x2p-22F);
  };
  const std::array<proof::Candidate, 3> candidates{{{OGEE_STANDARD, [] { return proof::Kernel(relu); }},
                                                    {OGEE_STANDARD, [&] { return proof::Kernel(faulty); }},
                                                    {OGEE_STANDARD, [&] { return proof::Kernel(faulty); }}}};
  for (const std::size_t at : {std::size_t{0}, proof::block_size - 1, proof::block_size + 777, values.size() - 1}) {
    values[at] = 3;
    for (const unsigned threads : {1U, 3U}) {
      const auto errors = proof::measure_all({function, OGEE_F32}, candidates, proof::Inputs::given(values), threads);
      CHECK(errors[0].ulps.value == 0);
      for (const proof::Error& error : {errors[1], errors[2]}) {
        CHECK(error.ulps.value == 2);
        CHECK(error.share.input == 3);
      }
    }
    values[at] = 1.5F;
  }
}

TEST_CASE("a kernel that writes nothing fails") {
  const std::array zero{0.0F};
  const auto idle = [](const float*, float*, std::size_t) {};
  CHECK_FALSE(
      proof::measure(catalogue::find_function("relu"), {}, OGEE_FAST, idle, proof::Inputs::given(zero)).within_bound());
}

TEST_CASE("a stride covers the bit patterns from the first to the last") {
  CHECK(proof::Inputs::every(1).size() == 1ULL << 32U);
  CHECK(proof::Inputs::every(UINT32_MAX).size() == 2);
  std::array<float, 2> x{};
  proof::Inputs::every(1U << 23U).fill(127, x);
  CHECK(x == std::array{1.0F, 2.0F});
  CHECK_THROWS_AS(proof::Inputs::every(0), std::invalid_argument);
}

}  // namespace
}  // namespace ogee::test
