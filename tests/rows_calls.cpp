// What every call of the softmax family promises about memory, position and refusals.
#include <functional>

#include "tests/support/guarded.hpp"
#include "tests/support/rows.hpp"

namespace ogee::test {
namespace {

// Each function as a call on three (rows, cols) arrays. It may use only the first `rows` of `other` or of y.
struct RowFunction {
  const char* name;
  bool one_output_a_row;
  bool one_other_a_row;
  std::function<ogee_status(const float* x, const float* other, float* y, std::size_t rows, std::size_t cols,
                            ogee_accuracy)>
      call;
};

template <auto Function>
ogee_status forward(const float* x, const float* /*other*/, float* y, std::size_t rows, std::size_t cols,
                    ogee_accuracy tier) {
  return Function(x, y, rows, cols, tier);
}

ogee_status masked(const float* x, const float* mask, float* y, std::size_t rows, std::size_t cols,
                   ogee_accuracy tier) {
  const ogee_attention options{0.5F, mask, OGEE_F32, cols, nullptr, nullptr, 0};
  return ogee_attention_softmax_f32(x, y, 1, rows, cols, &options, tier);
}

constexpr std::size_t most_rows = 51;

ogee_status step(const float* x, const float* maxima, float* y, std::size_t rows, std::size_t cols,
                 ogee_accuracy tier) {
  float sums[most_rows];
  return ogee_softmax_step_f32(x, maxima, y, sums, rows, cols, tier);
}

ogee_status gradient(const float* x, const float* /*other*/, float* y, std::size_t rows, std::size_t cols,
                     ogee_accuracy tier) {
  const std::vector<std::int64_t> classes(most_rows, static_cast<std::int64_t>(cols - 1));
  float losses[most_rows];
  return ogee_cross_entropy_f32(x, classes.data(), losses, y, rows, cols, 1, tier);
}

void for_each_function(const std::function<void(const RowFunction&, ogee_accuracy)>& test) {
  for (const RowFunction& function :
       std::initializer_list<RowFunction>{{"softmax", false, false, forward<ogee_softmax_f32>},
                                          {"log_softmax", false, false, forward<ogee_log_softmax_f32>},
                                          {"logsumexp", true, false, forward<ogee_logsumexp_f32>},
                                          {"softmax_backward", false, false, ogee_softmax_backward_f32},
                                          {"log_softmax_backward", false, false, ogee_log_softmax_backward_f32},
                                          {"logsumexp_backward", false, true, ogee_logsumexp_backward_f32},
                                          {"attention_softmax", false, false, masked},
                                          {"softmax_step", false, true, step},
                                          {"cross_entropy", false, false, gradient}}) {
    INFO(std::string(function.name));
    for_each_backend_and_tier([&](ogee_accuracy tier) { test(function, tier); });
  }
}

// Which NaN comes out is not promised.
bool same_values(std::span<const float> a, std::span<const float> b) {
  return std::ranges::equal(
      a, b, [](float u, float v) { return same_bits({&u, 1}, {&v, 1}) || (std::isnan(u) && std::isnan(v)); });
}

std::span<float> copy_to(const Guarded& memory, std::span<const float> values, bool at_end) {
  const std::span<float> place = memory.place(values.size(), at_end);
  std::ranges::copy(values, place.begin());
  return place;
}

TEST_CASE("a row's bits are the same alone, among others, in place and beside guard pages") {
  const Guarded memory[3] = {Guarded(1 << 18), Guarded(1 << 18), Guarded(1 << 18)};
  for (const std::size_t cols : row_lengths) {
    CAPTURE(cols);
    const std::size_t rows = cols > 200 ? 5 : most_rows;
    const Floats x = hard_rows(rows, cols);
    const Floats others = normal(rows * cols, 1);
    for_each_function([&](const RowFunction& function, ogee_accuracy tier) {
      const std::size_t y_cols = function.one_output_a_row ? 1 : cols;
      const std::size_t other_cols = function.one_other_a_row ? 1 : cols;
      Floats alone(rows * y_cols);
      for (std::size_t row = 0; row < rows; ++row) {
        REQUIRE(function.call(&x[row * cols], &others[row * other_cols], &alone[row * y_cols], 1, cols, tier) ==
                OGEE_OK);
      }
      for (const bool at_end : {false, true}) {
        const std::span<float> input = copy_to(memory[0], x, at_end);
        const float* other = copy_to(memory[1], std::span(others).first(rows * other_cols), at_end).data();
        for (const std::span<float> y : {memory[2].place(alone.size(), at_end), input}) {
          if (y.size() == alone.size()) {
            REQUIRE(function.call(input.data(), other, y.data(), rows, cols, tier) == OGEE_OK);
            CHECK(same_values(y, alone));
          }
        }
      }
    });
  }
}

TEST_CASE("along an axis, a row's bits do not depend on its lane, and nothing outside is touched") {
  const Guarded memory[3] = {Guarded(1 << 12), Guarded(1 << 12), Guarded(1 << 12)};
  constexpr std::size_t length = 7;
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    for (std::size_t inner = 2; inner < 36; ++inner) {
      CAPTURE(inner);
      const Floats rows = hard_rows(2 * inner, length);
      const axis along{length, inner};
      const axis pairs{length, 2};
      for (const RowForward f : {RowForward{softmax}, RowForward{log_softmax}}) {
        Floats expected = side_by_side(rows, pairs);
        f(expected, expected, pairs, tier);
        const std::span<float> y = memory[1].place(rows.size(), true);
        f(copy_to(memory[0], side_by_side(rows, along), true), y, along, tier);
        for (std::size_t row = 0; row < 2 * inner; ++row) {
          CHECK(same_values(row_of(y, along, row), row_of(expected, pairs, row)));
        }
      }
      const std::span<float> x = copy_to(memory[0], rows, true);
      const std::span<float> reduced = memory[1].place(2 * inner, true);
      logsumexp(x, reduced, along, tier);
      logsumexp_backward(x, reduced, x, along, tier);

      const std::span<float> dy = copy_to(memory[2], normal(rows.size(), 1), true);
      for (const RowBackward f : {RowBackward{softmax_backward}, RowBackward{log_softmax_backward}}) {
        Floats expected(rows.size());
        f(x, dy, expected, along, tier);
        f(x, dy, dy, along, tier);
        CHECK(same_values(dy, expected));
      }
    }
  });
}

TEST_CASE("an f16 mask may end at a guard page, and its rows may be padded") {
  const Guarded memory(256);
  auto* end = reinterpret_cast<std::uint16_t*>(memory.all().data() + memory.all().size());
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    for (std::size_t keys = 1; keys < 40; ++keys) {
      std::uint16_t* mask = end - (2 * keys + 3);
      std::fill(mask, end, 0);
      std::fill_n(mask + keys, 3, 0x7e00);  // NaN
      const ogee_attention options{1, mask, OGEE_F16, keys + 3, nullptr, nullptr, 0};
      Floats x(2 * keys);
      REQUIRE(ogee_attention_softmax_f32(x.data(), x.data(), 1, 2, keys, &options, tier) == OGEE_OK);
      CHECK(for_probabilities(tier).share(x, exact::Exact(x.size(), 1.0 / static_cast<double>(keys))) <= 1);
    }
  });
}

TEST_CASE("row functions refuse bad calls and write nothing") {
  for_each_function([](const RowFunction& function, ogee_accuracy tier) {
    Floats memory(96, 7);
    float* x = memory.data();
    float* other = x + 32;
    float* y = x + 64;
    CHECK(function.call(nullptr, other, y, 2, 4, tier) == OGEE_NULL_POINTER);
    CHECK(function.call(x, other, nullptr, 2, 4, tier) == OGEE_NULL_POINTER);
    CHECK(function.call(x, other, x + 7, 2, 4, tier) == OGEE_OVERLAP);
    CHECK(function.call(x + 1, other, x, 2, 4, tier) == OGEE_OVERLAP);
    CHECK(function.call(x, other, y, 2, SIZE_MAX / 2 + 2, tier) == OGEE_SIZE_OVERFLOW);
    CHECK(function.call(x, other, y, 2, 4, OGEE_STRICT) == OGEE_UNSUPPORTED);
    CHECK(function.call(x, other, y, 2, 4, static_cast<ogee_accuracy>(9)) == OGEE_UNKNOWN_ACCURACY);
    CHECK(function.call(nullptr, nullptr, nullptr, 0, 4, tier) == OGEE_OK);
    CHECK(memory == Floats(96, 7));
  });
}

TEST_CASE("each row function's own arguments are checked") {
  Floats memory(96, 7);
  float* x = memory.data();
  float* other = x + 32;
  float* y = x + 64;
  float* each = x + 90;
  CHECK(ogee_logsumexp_f32(x, x, 2, 4, OGEE_STANDARD) == OGEE_OVERLAP);
  CHECK(ogee_logsumexp_f32(x, nullptr, 2, 0, OGEE_STANDARD) == OGEE_NULL_POINTER);
  CHECK(ogee_softmax_axis_f32(x, y, 2, SIZE_MAX / 4, 4, OGEE_STANDARD) == OGEE_SIZE_OVERFLOW);
  CHECK(ogee_softmax_backward_f32(x, nullptr, y, 2, 4, OGEE_STANDARD) == OGEE_NULL_POINTER);
  CHECK(ogee_softmax_backward_f32(x, y + 1, y, 2, 4, OGEE_STANDARD) == OGEE_OVERLAP);
  CHECK(ogee_logsumexp_backward_f32(x, y, y, 2, 4, OGEE_STANDARD) == OGEE_OVERLAP);

  const auto attend = [&](const ogee_attention& options) {
    return ogee_attention_softmax_f32(x, y, 1, 2, 4, &options, OGEE_STANDARD);
  };
  const float nan = NAN;
  CHECK(ogee_attention_softmax_f32(x, y, 1, 2, 4, nullptr, OGEE_STANDARD) == OGEE_NULL_POINTER);
  CHECK(attend({INFINITY, nullptr, OGEE_F32, 0, nullptr, nullptr, 0}) == OGEE_BAD_PARAMETER);
  CHECK(attend({1, nullptr, OGEE_F32, 0, &nan, nullptr, 0}) == OGEE_BAD_PARAMETER);
  CHECK(attend({1, nullptr, OGEE_F32, 0, nullptr, &nan, 0}) == OGEE_BAD_PARAMETER);
  CHECK(attend({1, nullptr, OGEE_F32, 0, nullptr, y, 0}) == OGEE_OVERLAP);
  CHECK(attend({1, y, OGEE_F32, 4, nullptr, nullptr, 0}) == OGEE_OVERLAP);
  CHECK(attend({1, other, OGEE_F32, 3, nullptr, nullptr, 0}) == OGEE_BAD_STRIDE);
  CHECK(attend({1, other, OGEE_F16, SIZE_MAX, nullptr, nullptr, 0}) == OGEE_SIZE_OVERFLOW);
  CHECK(attend({1, other, OGEE_F64, 4, nullptr, nullptr, 0}) == OGEE_UNSUPPORTED);
  CHECK(attend({1, other, static_cast<ogee_type>(9), 4, nullptr, nullptr, 0}) == OGEE_UNKNOWN_TYPE);

  CHECK(ogee_softmax_step_f32(x, nullptr, y, each, 2, 4, OGEE_STANDARD) == OGEE_NULL_POINTER);
  CHECK(ogee_softmax_step_f32(x, other, y, y + 7, 2, 4, OGEE_STANDARD) == OGEE_OVERLAP);

  const auto train = [&](std::int64_t second, float* losses, std::size_t cols, float scale) {
    const std::int64_t classes[] = {0, second};
    return ogee_cross_entropy_f32(x, classes, losses, y, 2, cols, scale, OGEE_STANDARD);
  };
  CHECK(train(4, each, 4, 1) == OGEE_BAD_INDEX);
  CHECK(train(-1, each, 4, 1) == OGEE_BAD_INDEX);
  CHECK(train(0, each, 0, 1) == OGEE_BAD_INDEX);
  CHECK(train(0, each, 4, NAN) == OGEE_BAD_PARAMETER);
  CHECK(train(0, x, 4, 1) == OGEE_OVERLAP);
  CHECK(ogee_cross_entropy_f32(x, nullptr, each, y, 2, 4, 1, OGEE_STANDARD) == OGEE_NULL_POINTER);
  CHECK(memory == Floats(96, 7));
}

TEST_CASE("empty rows have a logsumexp of -inf and a sum of 0") {
  Floats y(2, 7);
  CHECK(ogee_logsumexp_f32(nullptr, y.data(), 2, 0, OGEE_STANDARD) == OGEE_OK);
  CHECK(y == Floats(2, -INFINITY));
  softmax_step(Floats(), Floats(2), {}, y);
  CHECK(y == Floats(2));
}

TEST_CASE("the C++ row functions refuse lengths that do not fit") {
  Floats six(6);
  Floats two(2);
  const std::int64_t classes[4]{};
  CHECK_THROWS_AS(softmax(six, six, 4), error);
  CHECK_THROWS_AS(softmax(six, six, 0), error);
  CHECK_THROWS_AS(log_softmax(six, two, 3), error);
  CHECK_THROWS_AS(logsumexp(six, two, {2, 3}), error);
  CHECK_THROWS_AS(softmax_backward(six, two, six, 3), error);
  CHECK_THROWS_AS(attention_softmax(six, six, 2, 3, {.mask = two}), error);
  CHECK_THROWS_AS(attention_softmax(six, six, 2, 3, {.sinks = two}), error);
  CHECK_THROWS_AS(softmax_step(six, two, six, six), error);
  CHECK_THROWS_AS(cross_entropy(six, classes, two, six), error);
}

}  // namespace
}  // namespace ogee::test
