// int8 and uint8: tables against the reference, lookups and softmax between guard pages, and refusals.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

#include "ogee/ogee.hpp"
#include "tests/support/guarded.hpp"
#include "tests/support/subjects.hpp"
#include "tools/reference/quantised.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::test {
namespace {

namespace exact = reference::quantised;
using Bytes = std::vector<std::uint8_t>;

constexpr ogee_quantisation logits{OGEE_INT8, 0.0625F, 3};
constexpr ogee_quantisation probabilities{OGEE_UINT8, 1.0F / 256, 0};

void on_every_backend(const std::function<void()>& test) {
  for (const std::string& backend : catalogue::backends()) {
    CAPTURE(backend);
    catalogue::use_backend(backend);
    test();
  }
}

Bytes random_bytes(std::size_t n) {
  std::mt19937 random(static_cast<unsigned>(n));
  Bytes bytes(n);
  std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
  return bytes;
}

// Every length up to two of the widest register and a bit, and those around where the kernels change their ways.
std::vector<std::size_t> lengths() {
  std::vector<std::size_t> all(140);
  std::iota(all.begin(), all.end(), 1);
  all.insert(all.end(), {255, 256, 257, 511, 512, 513, 1023, 1024, 1025, 1040, 1100, 2047, 2048, 2049, 3001});
  return all;
}

// What call(x, y) writes. It must be the same against either guard page and in place, and nothing else may change.
Bytes guarded_result(const Bytes& values, const std::function<ogee_status(const void*, void*)>& call) {
  static const Guarded inputs(4096);
  static const Guarded outputs(4096);
  constexpr std::byte filler{0xA5};
  const std::span<std::byte> output = std::as_writable_bytes(outputs.all());
  const std::size_t n = values.size();
  const std::size_t last = output.size() - n;
  Bytes first;
  for (const auto& [from, to] : {std::pair(last, last), {0, 0}, {last, 1}, {5, last - 3}}) {
    for (const bool in_place : {false, true}) {
      std::ranges::fill(output, filler);
      std::byte* const x = in_place ? &output[to] : &std::as_writable_bytes(inputs.all())[from];
      std::memcpy(x, values.data(), n);
      REQUIRE(call(x, &output[to]) == OGEE_OK);
      Bytes y(n);
      std::memcpy(y.data(), &output[to], n);
      first = first.empty() ? y : first;
      CHECK(y == first);
      std::ranges::fill(output.subspan(to, n), filler);
      CHECK(std::memcmp(output.data(), &output[1], output.size() - 1) == 0);
    }
  }
  return first;
}

ogee_table table_of(const std::string& function, std::span<const float> parameters, ogee_quantisation input,
                    ogee_quantisation output) {
  ogee_table made{};
  REQUIRE(ogee_make_table(function.c_str(), parameters.data(), parameters.size(), input, output, &made) == OGEE_OK);
  return made;
}

void check_table(const catalogue::Function& function, const catalogue::Arguments& arguments, ogee_quantisation input,
                 ogee_quantisation output) {
  INFO(describe(function, arguments), " from a scale of ", input.scale, " to ", output.scale);
  const std::span parameters(arguments.data(), function.parameters.size());
  const ogee_table made = table_of(std::string(function.name), parameters, input, output);
  double worst = 0;
  for (unsigned byte = 0; byte < 256; ++byte) {
    const double x = exact::value_of(static_cast<std::uint8_t>(byte), input);
    const double y = reference::evaluate(function, arguments, static_cast<float>(x));
    worst = std::max(worst, exact::steps_between(made.entries[byte], y, output));
  }
  CHECK(worst <= 0.5 + 1e-9);  // the reference's own error
}

TEST_CASE("every function's table is correctly rounded at all 256 inputs") {
  // Input scales have at most 16 bits, so that the reference gets each input as a float.
  constexpr std::array<std::array<ogee_quantisation, 2>, 6> pairs{{
      {{{OGEE_INT8, 0x1.99ap-5F, 0}, {OGEE_INT8, 0.031F, -20}}},
      {{{OGEE_UINT8, 0x1.01p-8F, 0}, {OGEE_UINT8, 0.02F, 128}}},
      {{{OGEE_INT8, 0x1p-7F, -1}, {OGEE_UINT8, 1.0F / 255, 0}}},
      {{{OGEE_UINT8, 0x1.8p-1F, 255}, {OGEE_INT8, 1e-6F, 127}}},
      {{{OGEE_INT8, 0x1p100F, -128}, {OGEE_INT8, FLT_TRUE_MIN, -128}}},
      {{{OGEE_INT8, 0x1p-100F, 7}, {OGEE_UINT8, 3e-31F, 100}}},
  }};
  on_every_backend([&] {
    for (const catalogue::Function& function : catalogue::functions()) {
      for (const auto& [input, output] : pairs) {
        check_table(function, function.usual(), input, output);
      }
      catalogue::Arguments others = function.usual();
      std::ranges::transform(others, others.begin(), [](float usual) { return (1.3F * usual) + 0.25F; });
      check_table(function, others, pairs[0][0], pairs[0][1]);
    }
  });
}

TEST_CASE("a true tie goes to even, and one on an asymptote to the function's side") {
  const auto at = [](const char* function, int q, std::vector<float> parameters = {}, float output_scale = 2) {
    constexpr ogee_quantisation input{OGEE_INT8, 1, 0};
    const ogee_quantisation output{OGEE_INT8, output_scale, 1};
    const ogee_table made = table_of(function, parameters, input, output);
    return exact::integer_of(made.entries[static_cast<std::uint8_t>(q)], output) - output.zero_point;
  };
  for (const char* linear : {"identity", "relu", "elu", "hardswish"}) {
    CAPTURE(linear);
    CHECK(std::pair(at(linear, 101), at(linear, 103)) == std::pair(50, 52));
  }
  for (const char* below : {"silu", "swish", "mish", "gelu", "gelu_tanh", "gelu_sigmoid", "gelu_normal"}) {
    CAPTURE(below);
    CHECK(std::pair(at(below, 101), at(below, 103)) == std::pair(50, 51));
  }
  CHECK(at("identity", -103) == -52);
  CHECK(at("softplus", 101) == 51);
  CHECK(at("smooth_abs", -101) == 51);
  CHECK(at("log_sigmoid", -101) == -51);
  CHECK(at("tanh", 100) == 0);
  CHECK(at("elu", -120, {3}) == -1);
  CHECK(at("elu", 3, {3}) == 2);
  CHECK(at("celu", -120, {1.5}, 1) == -1);
  CHECK(at("scaled_tanh", 100, {3, 1}) == 1);
  CHECK(at("logistic_growth", 100, {3, 1, 1}) == 1);
  CHECK(at("logistic_growth", 100, {5, 9, 1}) == 3);
}

TEST_CASE("NaN gives the zero point, and infinities saturate") {
  const ogee_table logit = table_of("logit", {}, {OGEE_UINT8, 0.25F, 0}, {OGEE_UINT8, 1, 77});
  CHECK(logit.entries[0] == 0);
  CHECK(logit.entries[4] == 255);
  CHECK(logit.entries[5] == 77);
}

void check_lookup(const ogee_table& entries, const Bytes& x) {
  CAPTURE(x.size());
  Bytes expected(x.size());
  std::ranges::transform(x, expected.begin(), [&](std::uint8_t byte) { return entries.entries[byte]; });
  const auto call = [&](const void* from, void* to) { return ogee_lookup(&entries, from, to, x.size()); };
  CHECK(guarded_result(x, call) == expected);
}

Bytes every_byte_in_turn(std::size_t n) {
  Bytes bytes(n);
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{0});
  return bytes;
}

TEST_CASE("a lookup gives each byte its entry, and touches nothing else") {
  ogee_table shuffled{};
  std::ranges::copy(every_byte_in_turn(256), shuffled.entries);
  std::ranges::shuffle(shuffled.entries, std::mt19937(1));  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  on_every_backend([&] {
    check_lookup(shuffled, every_byte_in_turn(256));
    for (const std::size_t n : lengths()) {
      check_lookup(shuffled, random_bytes(n));
    }
  });
}

TEST_CASE("so does a table that is a clamp, or is one entry from being one") {
  const Bytes x = every_byte_in_turn(2500);
  on_every_backend([&] {
    for (const ogee_quantisation kept : {logits, {OGEE_UINT8, 0.0625F, 100}}) {
      const ogee_table clamp = table_of("relu6", {}, kept, kept);
      check_lookup(clamp, x);
      for (const std::size_t changed : {0, 17, 70, 127, 128, 190, 254, 255}) {
        ogee_table nearly = clamp;
        ++nearly.entries[changed];
        check_lookup(nearly, x);
      }
    }
  });
}

double softmax_error(const Bytes& x, const Bytes& y, std::size_t cols, ogee_quantisation input,
                     ogee_quantisation output) {
  double worst = 0;
  for (std::size_t first = 0; first < x.size(); first += cols) {
    const std::vector<double> row = exact::softmax({&x[first], cols}, input);
    for (std::size_t i = 0; i < cols; ++i) {
      worst = std::max(worst, exact::steps_between(y[first + i], row[i], output));
    }
  }
  return worst;
}

Bytes softmax_of(const Bytes& x, std::size_t cols, ogee_quantisation input, ogee_quantisation output) {
  Bytes y(x.size());
  REQUIRE(ogee_quantised_softmax(x.data(), y.data(), x.size() / cols, cols, input, output) == OGEE_OK);
  return y;
}

constexpr double softmax_bound = 0.52;

TEST_CASE("softmax is right at every row length, and touches nothing else") {
  on_every_backend([] {
    for (const std::size_t cols : lengths()) {
      CAPTURE(cols);
      // Results spread over all the steps, however long the row.
      const ogee_quantisation input{cols % 3 == 0 ? OGEE_UINT8 : OGEE_INT8, 0.01F, 9};
      const ogee_quantisation output{OGEE_INT8, 0.01F / static_cast<float>(cols), -128};
      const Bytes x = random_bytes(3 * cols);
      const Bytes y = guarded_result(
          x, [&](const void* from, void* to) { return ogee_quantised_softmax(from, to, 3, cols, input, output); });
      CHECK(softmax_error(x, y, cols, input, output) <= softmax_bound);
    }
  });
}

TEST_CASE("softmax is right at any scales") {
  on_every_backend([] {
    for (const std::size_t cols : {1, 3, 13, 50, 300, 1500}) {
      const Bytes x = random_bytes(2 * cols);
      for (const float from : {FLT_TRUE_MIN, 1e-3F, 0.1F, 0.45F, 7.0F, 105.0F, FLT_MAX}) {
        for (const float to : {FLT_TRUE_MIN, 1e-30F, 1e-6F, 1.0F / 256, 1.0F, FLT_MAX}) {
          INFO(cols, " columns from a scale of ", from, " to ", to);
          const ogee_quantisation input{OGEE_UINT8, from, 200};
          const ogee_quantisation output{OGEE_UINT8, to, 5};
          CHECK(softmax_error(x, softmax_of(x, cols, input, output), cols, input, output) <= softmax_bound);
        }
      }
    }
  });
}

TEST_CASE("a probability near 1 saturates, wherever it lies among negative logits") {
  constexpr ogee_quantisation steep{OGEE_INT8, 1, 0};
  on_every_backend([&] {
    for (const std::size_t cols : {1, 7, 16, 31, 64, 77, 1030}) {
      for (std::size_t winner = 0; winner < cols; winner += 1 + (cols / 100 * 5)) {
        Bytes x(cols, 128);
        x[winner] = 200;
        Bytes expected(cols, 0);
        expected[winner] = 255;
        CHECK(softmax_of(x, cols, steep, probabilities) == expected);
        CHECK(softmax_of(x, cols, steep, {OGEE_INT8, 1.0F / 256, -128})[winner] == 127);
      }
    }
  });
}

TEST_CASE("small terms add up along a very long row") {
  Bytes x(300'001, 0);
  x[123] = 126;
  constexpr ogee_quantisation input{OGEE_UINT8, 0.1F, 0};
  on_every_backend([&] {
    const Bytes y = softmax_of(x, x.size(), input, probabilities);
    CHECK(y[123] == std::lround(256 / (1 + (300'000 * std::exp(-12.6)))));
    CHECK(std::ranges::count(y, 0) == 300'000);
  });
}

TEST_CASE("each refusal names its cause, and writes nothing") {
  ogee_table made{};
  Bytes bytes(80, 7);
  std::uint8_t* const x = bytes.data();
  std::uint8_t* const y = x + 40;
  const auto check_both = [&](ogee_quantisation bad, ogee_status expected) {
    CHECK(ogee_make_table("exp", nullptr, 0, bad, logits, &made) == expected);
    CHECK(ogee_make_table("exp", nullptr, 0, logits, bad, &made) == expected);
    CHECK(ogee_quantised_softmax(x, y, 4, 10, bad, logits) == expected);
    CHECK(ogee_quantised_softmax(x, y, 4, 10, logits, bad) == expected);
  };
  for (const float scale : {0.0F, -1.0F, INFINITY, NAN}) {
    check_both({OGEE_INT8, scale, 0}, OGEE_BAD_SCALE);
  }
  for (const int zero_point : {-129, 128, INT32_MAX - 128, INT32_MIN}) {
    check_both({OGEE_INT8, 1, zero_point}, OGEE_BAD_ZERO_POINT);
    check_both({OGEE_UINT8, 1, zero_point + 128}, OGEE_BAD_ZERO_POINT);
  }
  check_both({static_cast<ogee_byte_type>(OGEE_F32), 1, 0}, OGEE_UNKNOWN_BYTE_TYPE);

  constexpr std::array<float, 4> parameters{2, 1, 0, 0};
  CHECK(ogee_make_table("gleu", nullptr, 0, logits, logits, &made) == OGEE_UNKNOWN_FUNCTION);
  CHECK(ogee_make_table("swiglu", nullptr, 0, logits, logits, &made) == OGEE_NOT_ELEMENTWISE);
  CHECK(ogee_make_table("clamp", parameters.data(), 4, logits, logits, &made) == OGEE_PARAMETER_COUNT);
  CHECK(ogee_make_table("clamp", parameters.data(), 2, logits, logits, &made) == OGEE_BAD_PARAMETER);
  CHECK(ogee_make_table("clamp", nullptr, 2, logits, logits, &made) == OGEE_NULL_POINTER);
  CHECK(ogee_make_table(nullptr, nullptr, 0, logits, logits, &made) == OGEE_NULL_POINTER);
  CHECK(ogee_make_table("exp", nullptr, 0, logits, logits, nullptr) == OGEE_NULL_POINTER);

  CHECK(ogee_lookup(nullptr, x, y, 40) == OGEE_NULL_POINTER);
  CHECK(ogee_lookup(&made, nullptr, y, 40) == OGEE_NULL_POINTER);
  CHECK(ogee_lookup(&made, x, nullptr, 40) == OGEE_NULL_POINTER);
  CHECK(ogee_lookup(&made, x, y, 41) == OGEE_OVERLAP);
  CHECK(ogee_lookup(&made, x, &made.entries[200], 40) == OGEE_OVERLAP);
  CHECK(ogee_lookup(&made, x, x, SIZE_MAX) == OGEE_SIZE_OVERFLOW);
  CHECK(ogee_lookup(nullptr, nullptr, nullptr, 0) == OGEE_OK);

  CHECK(ogee_quantised_softmax(nullptr, y, 4, 10, logits, logits) == OGEE_NULL_POINTER);
  CHECK(ogee_quantised_softmax(x, y - 1, 4, 10, logits, logits) == OGEE_OVERLAP);
  CHECK(ogee_quantised_softmax(x, x, SIZE_MAX / 2, 4, logits, logits) == OGEE_SIZE_OVERFLOW);
  CHECK(ogee_quantised_softmax(nullptr, nullptr, 5, 0, logits, logits) == OGEE_OK);

  CHECK(bytes == Bytes(80, 7));
  CHECK(std::ranges::count(made.entries, 0) == 256);
}

TEST_CASE("the C++ interface takes each type from its quantisation") {
  const quantisation<std::int8_t> input{0.5F};
  const quantisation<std::uint8_t> output{0.25F, 10};
  const std::vector<std::int8_t> x{-4, 0, 3, 127};
  Bytes y(4);
  table("leaky_relu", input, output, {0.5F})(x, y);
  CHECK(y == Bytes{6, 10, 16, 255});
  softmax(x, y, 2, input, output);
  CHECK(y == Bytes{10, 14, 10, 14});

  const table relu("relu", input, output);
  CHECK_THROWS_AS(relu(x, std::span(y).first(3)), error);
  CHECK_THROWS_AS(softmax(x, y, 3, input, output), error);
  CHECK_THROWS_WITH(table("softmax", input, output), "ogee::table: only an element-wise function has a table");
}

}  // namespace
}  // namespace ogee::test
