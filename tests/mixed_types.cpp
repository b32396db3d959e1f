// The general entry point across types, and the calls that no other file tests in f64, f16 and bf16.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <random>
#include <vector>

#include "ogee/ogee.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::test {
namespace {

constexpr ogee_type all_types[] = {OGEE_F32, OGEE_F64, OGEE_F16, OGEE_BF16};

struct Format {
  int digits;
  int least_exponent;
  double overflow;  // the power of two past the largest value
};
constexpr Format formats[] = {{24, -126, 0x1p128}, {53, -1022, HUGE_VAL}, {11, -14, 0x1p16}, {8, -126, 0x1p128}};

double ulp_of(double x, ogee_type type) {
  return std::ldexp(1, std::max(std::ilogb(x), formats[type].least_exponent) + 1 - formats[type].digits);
}

// To nearest even, by arithmetic alone.
double rounded(double x, ogee_type type) {
  if (!std::isfinite(x) || x == 0) {
    return x;
  }
  const double nearest = std::nearbyint(x / ulp_of(x, type)) * ulp_of(x, type);
  return std::abs(nearest) >= formats[type].overflow ? x * HUGE_VAL : nearest;
}

// Elements of any type, in storage that suits them all.
struct Array {
  ogee_type type;
  std::size_t n;
  std::vector<double> storage = std::vector<double>(n);

  [[nodiscard]] Array as(ogee_type other) const {
    Array result{other, n};
    const ogee_request request{"identity", type, other, OGEE_FORWARD, OGEE_STANDARD, nullptr, 0};
    ogee_operands operands{};
    operands.rows = 1;
    operands.cols = n;
    operands.x.data = storage.data();
    operands.y.data = result.storage.data();
    REQUIRE(ogee_apply(&request, &operands, nullptr) == OGEE_OK);
    return result;
  }
  [[nodiscard]] std::vector<double> values() const { return as(OGEE_F64).storage; }
};

Array array_of(const std::vector<double>& values, ogee_type type) {
  return Array{OGEE_F64, values.size(), values}.as(type);
}

// Values that every type holds.
std::vector<double> coarse_values(std::size_t n, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<double> values(n);
  std::ranges::generate(values, [&] { return static_cast<double>(random() % 255) / 32 - 4; });
  return values;
}

bool same(double a, double b) { return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b); }

void on_every_backend(const auto& test) {
  for (const std::string& backend : catalogue::backends()) {
    INFO(backend);
    catalogue::use_backend(backend);
    test();
  }
}

TEST_CASE("conversions round once, to nearest even, and keep subnormals and NaN") {
  std::vector<double> values{0.0, -0.0, HUGE_VAL, -HUGE_VAL, std::bit_cast<double>(~std::uint64_t{0}), 1e300, 1e-300};
  for (const ogee_type type : {OGEE_F32, OGEE_F16, OGEE_BF16}) {
    for (int exponent = formats[type].least_exponent - formats[type].digits - 2; exponent < 129; ++exponent) {
      const double base = std::ldexp(1, exponent);
      for (const double halves : {-1, 0, 1, 2, 3}) {
        const double point = base + halves * ulp_of(base * (halves < 0 ? 0.75 : 1), type) / 2;
        values.insert(values.end(), {point, -point * (1 + 0x1p-50), point * (1 - 0x1p-50), point * (1 + 0x1p-23)});
      }
    }
  }
  on_every_backend([&] {
    for (const ogee_type from : all_types) {
      for (const ogee_type to : all_types) {
        const std::vector<double> results = array_of(values, from).as(to).values();
        CHECK_MESSAGE(
            std::ranges::equal(values, results, same, [&](double x) { return rounded(rounded(x, from), to); }), from,
            " to ", to);
      }
    }
  });
}

struct Call {
  const char* function;
  ogee_direction direction;
  bool per_column;
};

// Both outputs, over rows that may have gaps.
std::vector<double> results_of(const Call& call, ogee_type from, ogee_type to, ogee_accuracy tier, std::size_t cols,
                               std::size_t stride) {
  const ogee_form form = ogee_find_function(call.function)->form;
  const bool backward = call.direction == OGEE_BACKWARD;
  const std::size_t rows = 3000 / cols;
  const auto input = [&](unsigned seed) { return array_of(coarse_values(rows * stride, seed), from); };
  const Array x = input(1);
  const Array up = input(2);
  const Array dy = input(3);
  Array y{to, rows * stride};
  Array d_up = y;
  const auto given = [&](bool wanted, auto& array) { return wanted ? array.storage.data() : nullptr; };
  const bool gated = form == OGEE_FORM_GATED;
  const ogee_request request{call.function, from, to, call.direction, tier, nullptr, 0};
  const ogee_operands operands{rows,
                               cols,
                               {given(true, x), stride},
                               {given(gated, up), stride},
                               {given(backward, dy), stride},
                               given(call.per_column && form != OGEE_FORM_PRELU, up),
                               given(form == OGEE_FORM_PRELU, up),
                               {given(true, y), stride},
                               {given(gated && backward, d_up), stride},
                               7,
                               1001};
  REQUIRE(ogee_apply(&request, &operands, nullptr) == OGEE_OK);
  std::vector<double> results = y.values();
  std::ranges::copy(d_up.values(), std::back_inserter(results));
  return results;
}

void check_all_pairs(const Call& call, std::size_t cols, std::size_t stride) {
  const auto exact = results_of(call, OGEE_F64, OGEE_F64, OGEE_STANDARD, cols, stride);
  for (unsigned pair = 0; pair < 16; ++pair) {
    const ogee_type to = all_types[pair % 4];
    const double slack = call.direction == OGEE_BACKWARD || call.function == std::string_view("swiglu") ? 1 : 0;
    const double bound = to == OGEE_F64 ? 0 : (to == OGEE_F32 ? 3.5 : 0.51) + slack;
    const auto near = [&](double a, double b) { return a == 0 ? b == 0 : std::abs(a - b) <= bound * ulp_of(a, to); };
    CHECK_MESSAGE(
        std::ranges::equal(exact, results_of(call, all_types[pair / 4], to, OGEE_STANDARD, cols, stride), near),
        doctest::String(call.function), ", ", pair / 4, " to ", to, ", ", cols, " columns");
  }
}

TEST_CASE("every form meets its output's bound for every pair of types") {
  constexpr Call calls[] = {{"gelu", OGEE_FORWARD, false},   {"gelu", OGEE_FORWARD, true},
                            {"mish", OGEE_FORWARD, true},    {"tanh", OGEE_BACKWARD, true},
                            {"swiglu", OGEE_FORWARD, false}, {"glu", OGEE_BACKWARD, false},
                            {"prelu", OGEE_FORWARD, true},   {"dropout", OGEE_FORWARD, false}};
  on_every_backend([&] {
    for (const Call& call : calls) {
      for (const auto& [cols, stride] : {std::pair<std::size_t, std::size_t>{3, 4}, {13, 13}, {1499, 1503}}) {
        check_all_pairs(call, cols, stride);
      }
    }
  });
}

TEST_CASE("an output replaces an input only where their elements are as large") {
  std::vector<float> x(64, 1);
  ogee_operands operands{};
  operands.rows = 1;
  operands.cols = 32;
  operands.x.data = operands.y.data = x.data();
  ogee_request request{"exp", OGEE_F32, OGEE_BF16, OGEE_FORWARD, OGEE_STANDARD, nullptr, 0};
  CHECK(ogee_apply(&request, &operands, nullptr) == OGEE_OVERLAP);
  CHECK(std::ranges::count(x, 1.0F) == 64);
  request.input_type = OGEE_F16;
  CHECK(ogee_apply(&request, &operands, nullptr) == OGEE_OK);
}

TEST_CASE("leaky ReLU rounds its product once in the 16-bit types") {
  Array x{OGEE_F16, 0x8000};
  Array y = x;
  std::vector<std::uint16_t> negatives(x.n);
  std::ranges::generate(negatives, [bits = 0x8000U]() mutable { return static_cast<std::uint16_t>(bits++); });
  std::memcpy(x.storage.data(), negatives.data(), 2 * x.n);
  on_every_backend([&] {
    for (const float slope : {0.01F, 0.1F, 0.3F, 0.7F, 0.5F, 1.1F}) {
      for (const ogee_type type : {OGEE_F16, OGEE_BF16}) {
        x.type = y.type = type;
        auto* const results = reinterpret_cast<std::uint16_t*>(y.storage.data());
        (type == OGEE_F16 ? ogee_leaky_relu_f16 : ogee_leaky_relu_bf16)(negatives.data(), results, x.n, slope,
                                                                        OGEE_STANDARD);
        CHECK_MESSAGE(
            std::ranges::equal(x.values(), y.values(), same, [&](double v) { return rounded(v * slope, type); }), slope,
            " in ", type);
      }
    }
  });
}

template <class T>
void check_overloads(ogee_type type) {
  const auto typed = [&](const Array& array) {
    std::vector<T> elements(array.n);
    std::memcpy(elements.data(), array.storage.data(), array.n * sizeof(T));
    return elements;
  };
  const std::vector<T> x = typed(array_of(coarse_values(3000, 1), type));
  const std::vector<T> up = typed(array_of(coarse_values(3000, 2), type));
  const std::vector<T> dy = typed(array_of(coarse_values(3000, 3), type));
  std::vector<T> y(x.size());
  const auto gives = [&](const Call& call, ogee_accuracy tier = standard) {
    const std::vector<T> expected = typed(array_of(results_of(call, type, type, tier, 30, 30), type));
    return std::memcmp(y.data(), expected.data(), y.size() * sizeof(T)) == 0;
  };
  ogee::elu(x, y, 1, strict);
  CHECK(gives({"elu", OGEE_FORWARD, false}, strict));
  ogee::silu_backward(x, dy, y);
  CHECK(gives({"silu", OGEE_BACKWARD, false}));
  ogee::geglu(x, up, y);
  CHECK(gives({"geglu", OGEE_FORWARD, false}));
  ogee::bias_gelu(x, std::span(up).first(30), y);
  CHECK(gives({"gelu", OGEE_FORWARD, true}));
  ogee::dropout(x, y, 0.5F, 7, 1001);
  CHECK(gives({"dropout", OGEE_FORWARD, false}));
  CHECK_THROWS_AS(ogee::gelu(x, std::span(y).first(5)), ogee::error);
}

TEST_CASE("the C++ overloads give the general entry point's bits") {
  check_overloads<double>(OGEE_F64);
  check_overloads<f16>(OGEE_F16);
  check_overloads<bf16>(OGEE_BF16);
}

}  // namespace
}  // namespace ogee::test
