// PReLU, whose shape and array of slopes set it apart from the functions of functions.def.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "tests/support/guarded.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tests/support/typed_rows.hpp"

namespace ogee::test {
namespace {

constexpr std::size_t most_channels = 70;
constexpr std::size_t widest = 1100;  // several tiles of channels
constexpr std::size_t most_values = 3 * most_channels * 70;

struct Shape {
  std::size_t outer, channels, inner;
};

class Layouts {
 protected:
  // Each element has the bits of leaky_relu at its channel's slope, with every array against a guard page.
  void check(Shape shape, ogee_accuracy tier) const {
    INFO("shape ", shape.outer, " x ", shape.channels, " x ", shape.inner);
    const std::size_t n = shape.outer * shape.channels * shape.inner;
    std::vector<float> input(n);
    std::vector<float> expected(n);
    for (std::size_t i = 0; i < n; ++i) {
      input[i] = i % 3 == 0 ? specials_[i / 3 % specials_.size()] : static_cast<float>(i % 13) - 9.3F;
      ogee_leaky_relu_f32(&input[i], &expected[i], 1, slope(i / shape.inner % shape.channels), tier);
    }
    for (const bool at_end : {false, true}) {
      const std::span x = inputs_.place(n, at_end);
      const std::span slopes = slopes_.place(shape.channels, at_end);
      std::ranges::copy(input, x.begin());
      for (std::size_t channel = 0; channel < shape.channels; ++channel) {
        slopes[channel] = slope(channel);
      }
      for (const std::span<float> y : {outputs_.place(n, at_end), x}) {
        REQUIRE(ogee_prelu_f32(x.data(), slopes.data(), y.data(), shape.outer, shape.channels, shape.inner, tier) ==
                OGEE_OK);
        REQUIRE(std::ranges::equal(y, expected, same_value));
      }
      check_backward(shape, slopes, at_end, tier);
    }
  }

 private:
  // Small whole numbers, so that each sum is exact in any order.
  void check_backward(Shape shape, std::span<const float> slopes, bool at_end, ogee_accuracy tier) const {
    const std::size_t n = shape.outer * shape.channels * shape.inner;
    const std::span x = inputs_.place(n, at_end);
    const std::span dy = gradients_.place(n, at_end);
    const std::span dslopes = slope_gradients_.place(shape.channels, at_end);
    for (const std::span<float> dx : {outputs_.place(n, at_end), x, dy}) {
      std::vector<float> expected(n);
      std::vector<float> sums(shape.channels);
      for (std::size_t i = 0; i < n; ++i) {
        const std::size_t channel = i / shape.inner % shape.channels;
        x[i] = static_cast<float>(i % 13) - 9;
        dy[i] = static_cast<float>(i % 11) - 3;
        expected[i] = x[i] > 0 ? dy[i] : dy[i] * slopes[channel];
        sums[channel] += std::min(x[i], 0.0F) * dy[i];
      }
      std::ranges::fill(dslopes, NAN);
      REQUIRE(ogee_prelu_backward_f32(x.data(), slopes.data(), dy.data(), dx.data(), dslopes.data(), shape.outer,
                                      shape.channels, shape.inner, tier) == OGEE_OK);
      REQUIRE(same_bits(dx, expected));
      REQUIRE(std::ranges::equal(dslopes, sums));
    }
  }

  static bool same_value(float a, float b) { return same_bits({&a, 1}, {&b, 1}) || (std::isnan(a) && std::isnan(b)); }

  static float slope(std::size_t channel) {
    constexpr std::array kinds{0.01F, -0.3F, 0.0F, 2.5F, 1e30F, 1e-38F, 0.2F};
    return kinds.at(channel % kinds.size()) * static_cast<float>(channel + 1);
  }

  std::vector<float> specials_ = special_values();
  Guarded inputs_{most_values};
  Guarded gradients_{most_values};
  Guarded slopes_{widest};
  Guarded slope_gradients_{widest};
  Guarded outputs_{most_values};
};

TEST_CASE_FIXTURE(Layouts, "prelu with channels last") {
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    for (std::size_t channels = 1; channels <= most_channels; ++channels) {
      for (const std::size_t outer : {1, 2, 7, 45}) {
        check({outer, channels, 1}, tier);
      }
    }
    check({5, widest, 1}, tier);
  });
}

TEST_CASE_FIXTURE(Layouts, "prelu with channels first") {
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    for (std::size_t inner = 2; inner <= 70; ++inner) {
      for (const std::size_t channels : {1, 3, 17}) {
        check({1 + (inner % 3), channels, inner}, tier);
      }
    }
  });
}

// Every tier gives the strict leaky_relu's results, and sums that are exact before their one rounding.
template <class T>
void check_typed(Shape shape) {
  INFO("shape ", shape.outer, " x ", shape.channels, " x ", shape.inner);
  constexpr Format format = format_of<T>;
  const std::size_t n = shape.outer * shape.channels * shape.inner;
  const auto coarse = [](Doubles values) {
    std::ranges::transform(values, values.begin(), [](double value) { return std::round(value * 64) / 64; });
    return values;
  };
  const Array x(format, coarse(refined(normal(n, 2))));
  const Array dy(format, coarse(refined(normal(n, 1, 2))));
  const Array slopes(format, refined(normal(shape.channels, 1, 3)));
  const Array y(format, Doubles(n));
  const Array dx(format, Doubles(n));
  const Array dslopes(format, Doubles(shape.channels));
  const Array expected_y(format, Doubles(n));
  const Array expected_dx(format, Doubles(n));
  const Doubles wide_x = x.values();
  const Doubles wide_dy = dy.values();
  const auto wide_slopes = slopes.values<RealOf<T>>();
  Doubles sums(shape.channels);
  for (std::size_t i = 0; i < n; ++i) {
    const std::size_t channel = i / shape.inner % shape.channels;
    const auto one = [i](const Array& array) { return array.as<T>().subspan(i, 1); };
    leaky_relu(one(x), one(expected_y), wide_slopes[channel], strict);
    leaky_relu_backward(one(x), one(dy), one(expected_dx), wide_slopes[channel], strict);
    sums[channel] += std::min(wide_x[i], 0.0) * wide_dy[i];
  }
  for_each_backend_and_tier([&](ogee_accuracy usual) {
    const ogee_accuracy tier = usual == OGEE_FAST ? OGEE_STRICT : usual;
    prelu(x.as<T>(), slopes.as<T>(), y.as<T>(), shape.inner, tier);
    CHECK(same_values(y.values(), expected_y.values()));
    prelu_backward(x.as<T>(), slopes.as<T>(), dy.as<T>(), dx.as<T>(), dslopes.as<T>(), shape.inner, tier);
    CHECK(same_values(dx.values(), expected_dx.values()));
    CHECK(same_values(dslopes.values(), Array(format, sums).values()));
  });
}

TEST_CASE_TEMPLATE("prelu in every type", T, float, double, f16, bf16) {
  for (const Shape shape : {Shape{1, 1, 1}, Shape{7, 1, 33}, Shape{45, 3, 1}, Shape{5, 64, 1}, Shape{3, 601, 1},
                            Shape{2, 5, 49}, Shape{3, 2, 257}}) {
    check_typed<T>(shape);
  }
  const Array x(format_of<T>, {-1, -1});
  const Array slopes(format_of<T>, {0.5, HUGE_VAL});
  CHECK_THROWS_AS(prelu(x.as<T>(), slopes.as<T>(), x.as<T>()), error);
  CHECK(x.values() == Doubles{-1, -1});
}

TEST_CASE("in f64 the slopes' gradient has twice the precision") {
  const Doubles x(400, -1);
  const Doubles slopes(2);
  Doubles dy(x.size(), 0.25);
  dy[0] = 0x1p70;
  dy[198] = -0x1p70;
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    for (const std::size_t inner : {1, 200}) {
      Doubles dx(x.size());
      Doubles dslopes(2);
      prelu_backward(x, slopes, dy, dx, dslopes, inner, tier);
      CHECK(dslopes == Doubles{-49.5, -50});
    }
  });
}

TEST_CASE("the slopes' gradient keeps small terms among large ones that cancel") {
  constexpr std::size_t n = 60'000;
  const std::array slopes{0.1F, 0.2F};
  const std::vector<float> x(n, -1);
  std::vector<float> dy(n, 0.25F);
  std::vector<float> dx(n);
  // In both layouts, channel 0 gains 2^30 at its start and loses it later.
  dy[0] = 0x1p30F;
  dy[(n / 2) - 2] = -0x1p30F;
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    for (const Shape shape : {Shape{n / 2, 2, 1}, Shape{1, 2, n / 2}}) {
      std::array<float, 2> dslopes{};
      REQUIRE(ogee_prelu_backward_f32(x.data(), slopes.data(), dy.data(), dx.data(), dslopes.data(), shape.outer,
                                      shape.channels, shape.inner, tier) == OGEE_OK);
      CHECK(dslopes == std::array{-7499.5F, -7500.0F});
    }
  });
}

TEST_CASE("prelu's backward form refuses bad calls, and gives empty sums as 0") {
  const std::vector<float> original(42, -2);
  std::vector<float> values = original;
  float* x = values.data();
  float* dy = x + 12;
  float* dx = x + 24;
  float* slopes = x + 36;
  float* dslopes = x + 39;
  const auto call = [&](const float* gradient, float* result, float* sums, std::size_t outer = 2) {
    return ogee_prelu_backward_f32(x, slopes, gradient, result, sums, outer, 3, 2, OGEE_STANDARD);
  };
  CHECK(call(nullptr, dx, dslopes) == OGEE_NULL_POINTER);
  CHECK(call(dy, dx, nullptr) == OGEE_NULL_POINTER);
  CHECK(call(dy, dx, nullptr, 0) == OGEE_NULL_POINTER);
  CHECK(call(dy, dx - 1, dslopes) == OGEE_OVERLAP);
  CHECK(call(dy, dx, dslopes, SIZE_MAX / 2) == OGEE_SIZE_OVERFLOW);
  for (float* taken : {x, dy, dx, slopes}) {
    CHECK(call(dy, dx, taken) == OGEE_OVERLAP);
  }
  CHECK(values == original);
  CHECK(call(nullptr, nullptr, dslopes, 0) == OGEE_OK);
  CHECK(std::count(dslopes, dslopes + 3, 0.0F) == 3);
}

TEST_CASE("prelu refuses bad calls and writes nothing") {
  const std::vector<float> original(24, -2);
  std::vector<float> values = original;
  float* x = values.data();
  float* y = x + 12;
  const std::array slopes{0.1F, 0.2F, 0.3F};
  const auto check_refusal = [&](ogee_status status, ogee_status expected) {
    CHECK(status == expected);
    CHECK(values == original);
  };
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    check_refusal(ogee_prelu_f32(nullptr, slopes.data(), y, 2, 3, 2, tier), OGEE_NULL_POINTER);
    check_refusal(ogee_prelu_f32(x, nullptr, y, 2, 3, 2, tier), OGEE_NULL_POINTER);
    check_refusal(ogee_prelu_f32(x, slopes.data(), nullptr, 2, 3, 2, tier), OGEE_NULL_POINTER);
    check_refusal(ogee_prelu_f32(x, slopes.data(), y - 1, 2, 3, 2, tier), OGEE_OVERLAP);
    check_refusal(ogee_prelu_f32(x, y + 9, y, 2, 3, 2, tier), OGEE_OVERLAP);
    check_refusal(ogee_prelu_f32(x, y, y, 2, 3, 2, tier), OGEE_OVERLAP);
    check_refusal(ogee_prelu_f32(x, slopes.data(), y, (SIZE_MAX / 2) + 1, 2, 2, tier), OGEE_SIZE_OVERFLOW);
    check_refusal(ogee_prelu_f32(x, slopes.data(), y, 1, 3, SIZE_MAX / 4, tier), OGEE_SIZE_OVERFLOW);
    for (const float bad : {NAN, HUGE_VALF, -HUGE_VALF}) {
      check_refusal(ogee_prelu_f32(x, std::array{0.1F, 0.2F, bad}.data(), y, 2, 3, 2, tier), OGEE_BAD_PARAMETER);
    }
    for (const Shape empty : {Shape{0, 3, 2}, Shape{2, 0, 2}, Shape{2, 3, 0}}) {
      CHECK(ogee_prelu_f32(nullptr, nullptr, nullptr, empty.outer, empty.channels, empty.inner, tier) == OGEE_OK);
    }
  });
  check_refusal(ogee_prelu_f32(x, slopes.data(), y, 2, 3, 2, ogee_accuracy{3U}), OGEE_UNKNOWN_ACCURACY);
}

}  // namespace
}  // namespace ogee::test
