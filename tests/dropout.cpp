// Dropout: its generator, the mapping that users' seeds depend on, its statistics and its calls.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>

#include "ogee/ogee.hpp"
#include "tests/support/guarded.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/reference/dropout.hpp"

namespace ogee::test {
namespace {

using Mask = std::vector<std::uint8_t>;

void for_each_backend(const std::function<void()>& test) {
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    if (tier == OGEE_STANDARD) {
      test();
    }
  });
}

Mask mask_of(std::size_t n, float p, std::uint64_t seed, std::uint64_t offset = 0) {
  Mask keep(n, 2);
  dropout_mask(keep, p, seed, offset);
  return keep;
}

Mask reference_mask(std::size_t n, float p, std::uint64_t seed, std::uint64_t offset) {
  Mask keep(n);
  for (std::size_t i = 0; i < n; ++i) {
    keep[i] = reference::dropout_keeps(p, seed, offset + i) ? 1 : 0;
  }
  return keep;
}

std::vector<float> masked(std::span<const float> x, const Mask& keep, float scale) {
  std::vector<float> y(keep.size());
  for (std::size_t i = 0; i < y.size(); ++i) {
    const float kept = scale == 1 ? x[i] : x[i] * scale;
    y[i] = keep[i] == 1 ? kept : 0;
  }
  return y;
}

// How many standard deviations a count of successes lies from its mean.
double deviations(std::ptrdiff_t successes, std::size_t trials, double chance) {
  const double mean = static_cast<double>(trials) * chance;
  return std::abs(static_cast<double>(successes) - mean) / std::sqrt(mean * (1 - chance));
}

// For masks of p = 1/2, which agree in half their places if they are independent.
double dependence(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
  const std::size_t n = std::min(a.size(), b.size());
  std::ptrdiff_t agreements = 0;
  for (std::size_t i = 0; i < n; ++i) {
    agreements += a[i] == b[i] ? 1 : 0;
  }
  return deviations(agreements, n, 0.5);
}

// From tests/kat_vectors of Random123, by the generator's authors at D. E. Shaw Research.
TEST_CASE("the reference generator gives Philox4x32-10's published answers") {
  using reference::philox;
  using reference::PhiloxBlock;
  CHECK(philox({0, 0, 0, 0}, {0, 0}) == PhiloxBlock{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
  CHECK(philox({~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}) == PhiloxBlock{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
  CHECK(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0}) ==
        PhiloxBlock{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});
}

TEST_CASE("the kernels' draws for seed 0 start with the published answer for counter 0") {
  const std::pair<std::uint64_t, float> known[] = {{0, 0xe8d5},  {1, 0xc58d},  {16, 0xac4c}, {17, 0xdbd8},
                                                   {32, 0x6627}, {33, 0xe169}, {48, 0xbc57}, {49, 0x9b00}};
  for_each_backend([&] {
    for (const auto& [index, coarse] : known) {
      CHECK(mask_of(1, coarse * 0x1p-16F, 0, index)[0] == 1);
      CHECK(mask_of(1, (coarse + 1) * 0x1p-16F, 0, index)[0] == 0);
    }
  });
}

TEST_CASE("the mask of docs/dropout.md never changes") {
  CHECK(reference::dropout_draw(0x0123456789abcdef, 1'000'000'000'000) == 0x941801f7);
  for_each_backend([] {
    std::string text;
    for (const std::uint8_t keep : mask_of(64, 0.5F, 0x0123456789abcdef, 1'000'000'000'000)) {
      text += static_cast<char>('0' + keep);
    }
    CHECK(text == "1101111101100100011101100010101000100011111001000010111001100111");
  });
}

TEST_CASE("the mask matches the reference at any seed, offset and length") {
  for_each_backend([] {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 200; ++trial) {
      const std::size_t n = random() % 2500;
      const std::uint64_t seed = random();
      // Also where the counter's low word carries, and where the index wraps.
      const std::uint64_t offsets[] = {random() % 200, random(), (std::uint64_t{8} << 32U) - n / 2, 0 - n / 2};
      const std::uint64_t offset = offsets[trial % 4];
      const float p = static_cast<float>(random() % 1001) / 1000;
      INFO("n ", n, ", p ", p, ", seed ", seed, ", offset ", offset);
      REQUIRE(mask_of(n, p, seed, offset) == reference_mask(n, p, seed, offset));
    }
  });
}

TEST_CASE("all 32 bits of a draw count") {
  for_each_backend([] {
    int tried = 0;
    for (std::uint64_t index = 0; tried < 100; ++index) {
      const std::uint32_t draw = reference::dropout_draw(5, index);
      if (draw < (1U << 24U)) {  // so that a float holds it
        const std::uint64_t first = index - index % 700;
        CHECK(mask_of(700, static_cast<float>(draw) * 0x1p-32F, 5, first)[index - first] == 1);
        CHECK(mask_of(700, static_cast<float>(draw + 1) * 0x1p-32F, 5, first)[index - first] == 0);
        ++tried;
      }
    }
  });
}

TEST_CASE("elements are dropped at the rate asked for") {
  constexpr std::size_t n = 1U << 22U;
  for (const float p : {4e-6F, 0.001F, 0.1F, 0.5F, 0.9F, 0.999F}) {
    CHECK_MESSAGE(deviations(std::ranges::count(mask_of(n, p, 7), 0), n, p) < 4.5, "p ", p);
  }
}

TEST_CASE("draws are independent of their neighbours, and of those of other seeds") {
  constexpr std::size_t n = 1U << 17U;
  const Mask keep = mask_of(n, 0.5F, 11);
  for (std::size_t lag = 1; lag <= 130; ++lag) {
    CHECK_MESSAGE(dependence(keep, std::span(keep).subspan(lag)) < 4.5, "lag ", lag);
  }
  for (unsigned bit = 0; bit < 64; ++bit) {
    CHECK_MESSAGE(dependence(keep, mask_of(n, 0.5F, 11 ^ (std::uint64_t{1} << bit))) < 4.5, "seed bit ", bit);
    CHECK_MESSAGE(dependence(keep, mask_of(n, 0.5F, 11, std::uint64_t{1} << bit)) < 4.5, "offset bit ", bit);
  }
}

TEST_CASE("each form applies the mask, against guard pages and in place") {
  struct Form {
    decltype(&ogee_dropout_f32) call;
    float scale;
  };
  constexpr float p = 0.3F;
  const auto scale = static_cast<float>(1 / (1 - static_cast<double>(p)));
  const Form forms[] = {{ogee_dropout_f32, scale},
                        {ogee_dropout_backward_f32, scale},
                        {ogee_dropout_unscaled_f32, 1},
                        {ogee_dropout_unscaled_backward_f32, 1}};
  std::vector<float> values = samples(40'000);
  values.resize(2200, 1.5F);  // however thin the samples
  const Guarded inputs(2200);
  const Guarded outputs(2200);
  for_each_backend([&] {
    for (std::size_t n = 0; n < 2200; n += 1 + n / 70 * 5) {
      const std::uint64_t offset = n * 37;
      const bool at_end = n % 2 == 0;
      const Mask keep = reference_mask(n, p, 3, offset);
      for (const Form& form : forms) {
        const std::vector<float> expected = masked(values, keep, form.scale);
        const std::span x = inputs.place(n, at_end);
        std::copy_n(values.begin(), n, x.begin());
        for (const std::span<float> y : {outputs.place(n, at_end), x}) {
          REQUIRE(form.call(x.data(), y.data(), n, p, 3, offset) == OGEE_OK);
          REQUIRE_MESSAGE(same_bits(y, expected), "n ", n);
        }
      }
      const std::span bytes(reinterpret_cast<std::uint8_t*>(outputs.all().data()), outputs.all().size_bytes());
      const std::span written = at_end ? bytes.last(n) : bytes.first(n);
      dropout_mask(written, p, 3, offset);
      REQUIRE(std::ranges::equal(written, keep));
    }
  });
}

TEST_CASE("p = 0 copies, and p = 1 gives +0 even for infinities and NaN") {
  const std::vector<float> x = samples(300'000);
  const std::vector<float> zeros(x.size());
  std::vector<float> y(x.size());
  for_each_backend([&] {
    dropout(x, y, 0, 9);
    CHECK(same_bits(y, x));
    dropout(x, y, 1, 9);
    CHECK(same_bits(y, zeros));
  });
}

TEST_CASE("dropout refuses bad calls and writes nothing") {
  const std::vector<float> original(24, -2);
  std::vector<float> values = original;
  float* x = values.data();
  auto* keep = reinterpret_cast<std::uint8_t*>(x);
  for (const auto call :
       {ogee_dropout_f32, ogee_dropout_backward_f32, ogee_dropout_unscaled_f32, ogee_dropout_unscaled_backward_f32}) {
    CHECK(call(nullptr, x, 12, 0.5F, 1, 0) == OGEE_NULL_POINTER);
    CHECK(call(x, nullptr, 12, 0.5F, 1, 0) == OGEE_NULL_POINTER);
    CHECK(call(x, x + 11, 12, 0.5F, 1, 0) == OGEE_OVERLAP);
    CHECK(call(x, x, SIZE_MAX / 2, 0.5F, 1, 0) == OGEE_SIZE_OVERFLOW);
    CHECK(call(nullptr, nullptr, 0, 0.5F, 1, 0) == OGEE_OK);
    for (const float p : {-1e-30F, 1.0000001F, NAN, HUGE_VALF}) {
      CHECK(call(x, x + 12, 12, p, 1, 0) == OGEE_BAD_PARAMETER);
      CHECK(ogee_dropout_mask(keep, 12, p, 1, 0) == OGEE_BAD_PARAMETER);
    }
  }
  CHECK(ogee_dropout_mask(nullptr, 12, 0.5F, 1, 0) == OGEE_NULL_POINTER);
  CHECK(ogee_dropout_mask(keep, SIZE_MAX, 0.5F, 1, 0) == OGEE_SIZE_OVERFLOW);
  CHECK(ogee_dropout_mask(nullptr, 0, 0.5F, 1, 0) == OGEE_OK);
  CHECK_THROWS_AS(dropout(original, std::span(values).first(3), 0.5F, 1), error);
  CHECK(values == original);
}

}  // namespace
}  // namespace ogee::test
