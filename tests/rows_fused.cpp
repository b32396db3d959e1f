// Attention softmax, the streaming step and cross-entropy against the reference.
#include <numeric>

#include "tests/support/rows.hpp"

namespace ogee::test {
namespace {

float from_f16(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const auto fraction = static_cast<float>(bits & 1023);
  float magnitude = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
  if (exponent == 31) {
    magnitude = fraction == 0 ? INFINITY : NAN;
  }
  return bits >> 15 == 0 ? magnitude : -magnitude;
}

Floats from_f16(std::span<const std::uint16_t> bits) {
  Floats values(bits.size());
  std::ranges::transform(bits, values.begin(), [](std::uint16_t one) { return from_f16(one); });
  return values;
}

constexpr std::uint16_t f16_minus_infinity = 0xfc00;

void check_attention(const Floats& x, std::size_t queries, std::size_t keys, const attention& options) {
  const Floats mask =
      options.mask.empty() ? from_f16(options.mask_f16) : Floats(options.mask.begin(), options.mask.end());
  std::vector<exact::Exact> expected;
  for (std::size_t row = 0; row < x.size() / keys; ++row) {
    const std::size_t head = row / queries;
    const std::size_t query = row % queries;
    expected.push_back(exact::attention_softmax(
        row_of(x, keys, row), options.scale, mask.size() > keys ? row_of(mask, keys, query) : mask,
        options.slopes.empty() ? 1 : options.slopes[head], options.sinks.empty() ? -INFINITY : options.sinks[head],
        options.causal_limit == 0 ? keys : options.causal_limit + query));
  }
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    Floats y(x.size(), 7);
    attention_softmax(x, y, queries, keys, options, tier);
    double worst = 0;
    for (std::size_t row = 0; row < expected.size(); ++row) {
      worst = std::max(worst, for_probabilities(tier).share(row_of(y, keys, row), expected[row]));
    }
    CHECK(worst <= 1);
  });
}

TEST_CASE("attention softmax keeps its bound with every mix of options") {
  const Floats slopes{0.3F, 1, 0.0625F};
  const Floats sinks{1.5F, -INFINITY, 700};
  std::mt19937 random(1);
  for (const std::size_t keys : row_lengths) {
    const std::size_t queries = keys > 200 ? 1 : 7;
    const Floats x = hard_rows(slopes.size() * queries, keys, static_cast<unsigned>(keys));
    std::vector<std::uint16_t> halves(queries * keys);
    std::ranges::generate(halves, [&] {
      return random() % 3 == 0 ? f16_minus_infinity
                               : static_cast<std::uint16_t>(random() % 0x5000 | (random() & 0x8000));
    });
    const Floats mask = from_f16(halves);
    for (unsigned mix = 0; mix < 32; ++mix) {
      CAPTURE(keys);
      CAPTURE(mix);
      const auto part = [&](unsigned bit, std::size_t size) { return (mix & bit) == 0 ? 0 : size; };
      check_attention(x, queries, keys,
                      {.scale = 0.0883883F,
                       .mask = std::span(mask).first(mix % 4 == 1 ? mask.size() : 0),
                       .mask_f16 = std::span(halves).first(part(2, mix % 2 == 0 ? halves.size() : keys)),
                       .slopes = std::span(slopes).first(part(4, slopes.size())),
                       .sinks = std::span(sinks).first(part(8, sinks.size())),
                       .causal_limit = part(16, keys / 2 + 1)});
    }
  }
}

TEST_CASE("every f16 mask value is read exactly") {
  std::vector<std::uint16_t> halves(1 << 16);
  std::iota(halves.begin(), halves.end(), 0);
  const Floats sink{0};
  for (const float slope : {0x1p-10F, 0x1p18F}) {
    check_attention(Floats(halves.size()), halves.size(), 1,
                    {.mask_f16 = halves, .slopes = {&slope, 1}, .sinks = sink});
  }
}

TEST_CASE("a fully masked row gives zeros, unless it holds a NaN") {
  for_each_backend_and_tier([](ogee_accuracy tier) {
    for (const std::size_t keys : {1, 10, 77}) {
      const Floats mask(keys, -INFINITY);
      Floats x = normal(2 * keys, 2);
      x.back() = NAN;
      Floats y(x.size(), 7);
      attention_softmax(x, y, 2, keys, {.mask = mask}, tier);
      CHECK(same_bits(row_of(y, keys, 0), Floats(keys)));
      CHECK(std::ranges::all_of(row_of(y, keys, 1), [](float p) { return std::isnan(p); }));
    }
  });
}

TEST_CASE("keys past the causal limit are ignored, and the largest limit is none") {
  for_each_backend_and_tier([](ogee_accuracy tier) {
    Floats x{3, NAN, NAN, 1, 1, INFINITY};
    attention_softmax(x, x, 2, 3, {.causal_limit = 1}, tier);
    CHECK(for_probabilities(tier).share(x, {1, 0, 0, 0.5, 0.5, 0}) <= 1);
    Floats flat(4);
    attention_softmax(flat, flat, 2, 2, {.causal_limit = SIZE_MAX}, tier);
    CHECK(for_probabilities(tier).share(flat, {0.5, 0.5, 0.5, 0.5}) <= 1);
  });
}

TEST_CASE("the streaming step keeps its bound for any maximum") {
  for (const std::size_t cols : row_lengths) {
    CAPTURE(cols);
    const std::size_t rows = 10000 / cols + 3;
    Floats x = hard_rows(rows, cols);
    Floats maxima = normal(rows, 20);
    for (std::size_t row = 0; row < rows; ++row) {
      maxima[row] = std::ranges::max(row_of(x, cols, row)) + (row % 2 == 0 ? 0 : maxima[row]);
    }
    std::fill_n(x.begin(), cols, -INFINITY);
    maxima[0] = -INFINITY;
    for_each_backend_and_tier([&](ogee_accuracy tier) {
      Floats y(x.size());
      Floats sums(rows);
      softmax_step(x, maxima, y, sums, tier);
      double worst = 0;
      for (std::size_t row = 0; row < rows; ++row) {
        const Floats terms = row_of(y, cols, row);
        worst = std::max({worst,
                          for_probabilities(tier).share(terms, exact::softmax_step(row_of(x, cols, row), maxima[row])),
                          Allowance{3}.share(sums[row], std::accumulate(terms.begin(), terms.end(), 0.0))});
      }
      CHECK(worst <= 1);
      CHECK(sums[0] == 0);
    });
  }
}

TEST_CASE("cross-entropy keeps its bounds, also where the class wins by far") {
  for (const std::size_t cols : row_lengths) {
    CAPTURE(cols);
    const std::size_t rows = 10000 / cols + 3;
    const Floats x = hard_rows(rows, cols);
    std::vector<std::int64_t> classes(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      const Floats values = row_of(x, cols, row);
      classes[row] =
          row % 2 == 0 ? std::ranges::max_element(values) - values.begin() : static_cast<std::int64_t>(row % cols);
    }
    for_each_backend_and_tier([&](ogee_accuracy tier) {
      constexpr float scale = 0.3F;
      Floats losses(rows);
      Floats gradient(x.size());
      cross_entropy(x, classes, losses, gradient, scale, tier);
      double worst_loss = 0;
      double worst_gradient = 0;
      for (std::size_t row = 0; row < rows; ++row) {
        const Floats values = row_of(x, cols, row);
        worst_loss = std::max(
            worst_loss, for_logs(tier).share(losses[row], exact::cross_entropy(values, classes[row]), least_log(tier)));
        worst_gradient = std::max(worst_gradient, for_probabilities(tier, 1).share(
                                                      row_of(gradient, cols, row),
                                                      exact::cross_entropy_gradient(values, classes[row], scale)));
      }
      CHECK(worst_loss <= 1);
      CHECK(worst_gradient <= 1);
    });
  }
}

}  // namespace
}  // namespace ogee::test
