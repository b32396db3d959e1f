// How gated and biased calls treat memory, layouts and bad arguments.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "ogee/ogee.hpp"
#include "tests/support/direct.hpp"
#include "tests/support/guarded.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"

namespace ogee::test {
namespace {

using Values = std::vector<float>;

// Ordinary values, with one in sixteen that sends its vector down a rare path.
Values mixture(std::size_t n, unsigned seed) {
  Values rare = special_values();
  rare.insert(rare.end(), {-14, -17, -100, -150, 1e30F, -3e37F});
  std::mt19937 random(seed);
  std::normal_distribution<float> ordinary(0, 3);
  Values values(n);
  std::ranges::generate(values, [&] { return random() % 16 == 0 ? rare[random() % rare.size()] : ordinary(random); });
  return values;
}

bool same(std::span<const float> found, std::span<const float> expected) {
  return std::ranges::equal(found, expected.first(found.size()), direct::same_value);
}

void for_each_gated(const std::function<void(const direct::Gated&, ogee_accuracy)>& test) {
  for (const direct::Gated& function : direct::gated) {
    INFO(function.name);
    for_each_backend_and_tier([&](ogee_accuracy tier) { test(function, tier); });
  }
}

class Arrays {
 protected:
  static constexpr std::size_t most = 2600;
  const Values gates = mixture(most, 1);
  const Values ups = mixture(most, 2);
  const Values dys = mixture(most, 3);
  Values ys = Values(most);
  Values d_gates = Values(most);
  Values d_ups = Values(most);

  void compute_one_by_one(const direct::Gated& function, ogee_accuracy tier) {
    for (std::size_t i = 0; i < most; ++i) {
      function.forward(&gates[i], &ups[i], &ys[i], 1, function.usual, tier);
      function.backward(&gates[i], &ups[i], &dys[i], &d_gates[i], &d_ups[i], 1, function.usual, tier);
    }
  }

  // The first n values, against a guard page.
  [[nodiscard]] std::span<float> place(std::size_t slot, const Values& values, std::size_t n, bool at_end) const {
    const std::span placed = memory_[slot].place(n, at_end);
    std::copy_n(values.begin(), n, placed.begin());
    return placed;
  }

  [[nodiscard]] std::span<float> room(std::size_t slot, std::size_t n, bool at_end) const {
    const std::span placed = memory_[slot].place(n, at_end);
    std::ranges::fill(placed, 42);
    return placed;
  }

 private:
  const Guarded memory_[5] = {Guarded(2 * most), Guarded(most), Guarded(most), Guarded(2 * most), Guarded(most)};
};

TEST_CASE_FIXTURE(Arrays, "a gated result depends on its own inputs alone, at any length and in place") {
  for_each_gated([&](const direct::Gated& function, ogee_accuracy tier) {
    compute_one_by_one(function, tier);
    for (std::size_t n = 0; n < most; n += 1 + n / 80 * 31) {
      for (const bool at_end : {false, true}) {
        INFO("n ", n);
        const std::span gate = place(0, gates, n, at_end);
        const std::span up = place(1, ups, n, at_end);
        const std::span dy = place(2, dys, n, at_end);
        const std::span<float> choices[] = {room(3, n, at_end), gate, up, dy, room(4, n, at_end)};
        const std::span y = choices[n % 3];
        REQUIRE(function.forward(gate.data(), up.data(), y.data(), n, function.usual, tier) == OGEE_OK);
        REQUIRE(same(y, ys));

        std::copy_n(gates.begin(), n, gate.begin());
        std::copy_n(ups.begin(), n, up.begin());
        const std::span d_gate = choices[n % 5];
        const std::span d_up = choices[(n + 1 + n / 5 % 4) % 5];
        REQUIRE(function.backward(gate.data(), up.data(), dy.data(), d_gate.data(), d_up.data(), n, function.usual,
                                  tier) == OGEE_OK);
        REQUIRE(same(d_gate, d_gates));
        REQUIRE(same(d_up, d_ups));
      }
    }
  });
}

TEST_CASE_FIXTURE(Arrays, "gated functions read the halves of one array, and may replace either") {
  for_each_gated([&](const direct::Gated& function, ogee_accuracy tier) {
    compute_one_by_one(function, tier);
    for (const std::size_t cols : {1, 2, 7, 8, 33, 300}) {
      const std::size_t rows = most / cols;
      const auto halves = [&](const Values& left, const Values& right) {
        Values both;
        for (std::size_t at = 0; at < rows * cols; at += cols) {
          both.insert(both.end(), &left[at], &left[at] + cols);
          both.insert(both.end(), &right[at], &right[at] + cols);
        }
        return both;
      };
      const auto run = [&](float* y, std::size_t y_stride) {
        const std::span x = place(0, halves(gates, ups), 2 * rows * cols, true);
        REQUIRE(function.strided(x.data(), x.data() + cols, y, rows, cols, {2 * cols, 2 * cols, y_stride},
                                 function.usual, tier) == OGEE_OK);
      };
      INFO("cols ", cols);
      const std::span x = room(0, 2 * rows * cols, true);
      const std::span y = room(3, rows * cols, true);
      run(y.data(), 0);
      CHECK(same(y, ys));
      run(x.data(), 2 * cols);
      CHECK(same(x, halves(ys, ups)));
      run(x.data() + cols, 2 * cols);
      CHECK(same(x, halves(gates, ys)));
    }
  });
}

TEST_CASE_FIXTURE(Arrays, "a bias gives the bits of an addition and the plain call") {
  for (const direct::Elementwise& function : direct::elementwise) {
    INFO(function.name);
    for_each_backend_and_tier([&](ogee_accuracy tier) {
      for (const std::size_t cols : {1, 3, 16, 77, 256, 257, 1100}) {
        const std::size_t rows = cols % 2 == 0 ? 2 : most / cols;
        const std::size_t n = rows * cols;
        for (std::size_t i = 0; i < n; ++i) {
          ys[i] = gates[i] + ups[i % cols];
        }
        function.forward(ys.data(), ys.data(), n, function.usual, tier);
        const bool at_end = tier == OGEE_STANDARD;
        const std::span x = place(0, gates, n, at_end);
        const std::span bias = place(1, ups, cols, at_end);
        for (const std::span<float> y : {room(3, n, at_end), x}) {
          REQUIRE(function.biased(x.data(), bias.data(), y.data(), rows, cols, function.usual, tier) == OGEE_OK);
          REQUIRE_MESSAGE(same(y, ys), "cols ", cols);
        }
      }
    });
  }
}

TEST_CASE("gated and biased calls refuse bad arguments and write nothing") {
  const Values original(60, -2);
  Values values = original;
  float* const a = values.data();
  float* const b = a + 12;
  float* const c = a + 24;
  float* const d = a + 36;
  float* const e = a + 48;
  constexpr ogee_accuracy tier = OGEE_STANDARD;
  for (const direct::Gated& f : direct::gated) {
    CHECK(f.forward(nullptr, b, c, 12, f.usual, tier) == OGEE_NULL_POINTER);
    CHECK(f.forward(a, nullptr, c, 12, f.usual, tier) == OGEE_NULL_POINTER);
    CHECK(f.forward(a, b, nullptr, 12, f.usual, tier) == OGEE_NULL_POINTER);
    CHECK(f.forward(a, c, a + 1, 12, f.usual, tier) == OGEE_OVERLAP);
    CHECK(f.forward(a, b, c - 1, 12, f.usual, tier) == OGEE_OVERLAP);
    CHECK(f.forward(a, b, c, SIZE_MAX / 2, f.usual, tier) == OGEE_SIZE_OVERFLOW);
    CHECK(f.forward(a, b, c, 12, f.usual, ogee_accuracy{3}) == OGEE_UNKNOWN_ACCURACY);
    CHECK(f.forward(a, b, c, 12, f.usual, ogee_accuracy{3U}) == OGEE_UNKNOWN_ACCURACY);
    CHECK(f.forward(nullptr, nullptr, nullptr, 0, f.usual, tier) == OGEE_OK);

    CHECK(f.strided(a, b, c, 3, 4, {3, 4, 4}, f.usual, tier) == OGEE_BAD_STRIDE);
    CHECK(f.strided(a, a + 4, a, 3, 4, {8, 8, 4}, f.usual, tier) == OGEE_OVERLAP);
    CHECK(f.strided(a, a + 4, a + 2, 3, 4, {8, 8, 8}, f.usual, tier) == OGEE_OVERLAP);
    CHECK(f.strided(a, b, c, 3, 4, {4, SIZE_MAX / 2, 4}, f.usual, tier) == OGEE_SIZE_OVERFLOW);
    CHECK(f.strided(a, b, c, 3, 4, {}, f.usual, ogee_accuracy{3U}) == OGEE_UNKNOWN_ACCURACY);

    CHECK(f.backward(a, b, c, d, d, 12, f.usual, tier) == OGEE_OVERLAP);
    CHECK(f.backward(a, b, c, d - 1, e, 12, f.usual, tier) == OGEE_OVERLAP);
    CHECK(f.backward(a, b, c, e, d - 1, 12, f.usual, tier) == OGEE_OVERLAP);
    CHECK(f.backward(a, b, nullptr, d, e, 12, f.usual, tier) == OGEE_NULL_POINTER);
    CHECK(f.backward(a, b, c, d, nullptr, 12, f.usual, tier) == OGEE_NULL_POINTER);
    CHECK(f.backward(a, b, c, d, e, 12, f.usual, ogee_accuracy{3}) == OGEE_UNKNOWN_ACCURACY);
  }
  for (const float bad : {0.0F, -1.0F, NAN, HUGE_VALF}) {
    CHECK(ogee_swiglu_clamped_f32(a, b, c, 12, bad, 7, tier) == OGEE_BAD_PARAMETER);
    CHECK(ogee_swiglu_clamped_strided_f32(a, b, c, 3, 4, 0, 0, 0, 1, bad, tier) == OGEE_BAD_PARAMETER);
    CHECK(ogee_swiglu_clamped_backward_f32(a, b, c, d, e, 12, 1, bad, tier) == OGEE_BAD_PARAMETER);
  }
  CHECK(ogee_bias_gelu_f32(a, nullptr, c, 3, 4, tier) == OGEE_NULL_POINTER);
  CHECK(ogee_bias_gelu_f32(a, c + 11, c, 3, 4, tier) == OGEE_OVERLAP);
  CHECK(ogee_bias_gelu_f32(a, c, c, 1, 4, tier) == OGEE_OVERLAP);
  CHECK(ogee_bias_gelu_f32(a, b, c, SIZE_MAX / 2 + 1, 2, tier) == OGEE_SIZE_OVERFLOW);
  CHECK(ogee_bias_gelu_f32(a, b, c, 3, 4, ogee_accuracy{3}) == OGEE_UNKNOWN_ACCURACY);
  CHECK(ogee_bias_elu_f32(a, b, c, 3, 4, NAN, tier) == OGEE_BAD_PARAMETER);
  CHECK(ogee_bias_gelu_f32(nullptr, nullptr, nullptr, 0, 4, tier) == OGEE_OK);
  CHECK(values == original);
}

TEST_CASE("gated and biased calls from C++") {
  const Values x{1, -2, 3, 4, 5, 6, 7, 8};
  const std::span front = std::span(x).first(4);
  const std::span back = std::span(x).last(4);
  Values y(4);
  Values z(4);
  reglu(front, back, y);
  CHECK(y == Values{5, 0, 21, 32});
  reglu_halves(x, y, 2);
  CHECK(y == Values{3, 0, 35, 48});
  reglu_backward(front, back, Values(4, 2), y, z, fast);
  CHECK(y == Values{10, 0, 14, 16});
  CHECK(z == Values{2, 0, 6, 8});
  bias_leaky_relu(front, Values{10, -2}, y, 0.5F);
  CHECK(y == Values{11, -2, 13, 2});

  CHECK_THROWS_AS(swiglu(front, x, y), error);
  CHECK_THROWS_AS(swiglu_halves(x, y, 3), error);
  CHECK_THROWS_AS(swiglu_backward(front, back, x, y, z), error);
  CHECK_THROWS_AS(swiglu_clamped(front, back, y, 1, -1), error);
  CHECK_THROWS_AS(bias_gelu(front, Values(3), y), error);
}

}  // namespace
}  // namespace ogee::test
