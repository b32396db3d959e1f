// The general entry point against the direct calls, over random layouts and numbers of threads.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <random>
#include <set>
#include <string>

#include "tests/support/direct.hpp"
#include "tests/support/guarded.hpp"
#include "tests/support/subjects.hpp"
#include "tests/support/threads.hpp"
#include "tools/reference/dropout.hpp"

#ifdef _OPENMP
#include "ogee/openmp.h"
#endif

namespace ogee::test {
namespace {

using Values = std::vector<float>;

ogee_request request_for(const char* name, ogee_direction direction = OGEE_FORWARD,
                         ogee_accuracy tier = OGEE_STANDARD) {
  return {name, OGEE_F32, OGEE_F32, direction, tier, nullptr, 0};
}

// Rows with gaps between them, whose last element lies against a guard page.
class Rows {
 public:
  Rows(std::size_t rows, std::size_t cols, std::size_t gap, std::mt19937& random)
      : cols_(cols), stride_(cols + gap), memory_(rows * stride_), values_(memory_.place(rows * stride_ - gap, true)) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      values_[i] = i % stride_ < cols ? static_cast<float>(random() % 4096) / 512 - 4 : untouched;
    }
  }

  [[nodiscard]] ogee_input input() const { return {values_.data(), stride_ == cols_ ? 0 : stride_}; }
  [[nodiscard]] ogee_output output() const { return {values_.data(), stride_}; }

  // Also checks the gaps.
  [[nodiscard]] Values dense() const {
    Values result;
    bool gaps_kept = true;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (i % stride_ < cols_) {
        result.push_back(values_[i]);
      } else {
        gaps_kept = gaps_kept && values_[i] == untouched;
      }
    }
    CHECK(gaps_kept);
    return result;
  }

 private:
  static constexpr float untouched = 1234;
  std::size_t cols_;
  std::size_t stride_;
  Guarded memory_;
  std::span<float> values_;
};

// One call's operands without their strides, for the direct calls.
struct Dense {
  std::size_t rows, cols;
  Values x, up, dy, per_column, y, d_up;
};

constexpr std::uint64_t seed = 0xfeedface12345678;
constexpr std::uint64_t offset = 777;

ogee_status call_elementwise(const ogee_request& request, Dense& d) {
  const auto& f = *std::ranges::find(direct::elementwise, request.function, &direct::Elementwise::name);
  const std::size_t n = d.x.size();
  for (std::size_t i = 0; i < n && !d.per_column.empty(); ++i) {
    d.x[i] += d.per_column[i % d.cols];
  }
  if (request.direction == OGEE_FORWARD) {
    return f.forward(d.x.data(), d.y.data(), n, f.usual, request.accuracy);
  }
  if (request.direction == OGEE_BACKWARD) {
    return f.backward(d.x.data(), d.dy.data(), d.y.data(), n, f.usual, request.accuracy);
  }
  if (f.name != "sigmoid" && f.name != "tanh") {
    return OGEE_UNSUPPORTED;
  }
  const auto call = f.name == "tanh" ? ogee_tanh_backward_from_output_f32 : ogee_sigmoid_backward_from_output_f32;
  return call(d.x.data(), d.dy.data(), d.y.data(), n, request.accuracy);
}

ogee_status call_gated(const ogee_request& request, Dense& d) {
  const auto& f = *std::ranges::find(direct::gated, request.function, &direct::Gated::name);
  if (request.direction == OGEE_FORWARD) {
    return f.forward(d.x.data(), d.up.data(), d.y.data(), d.x.size(), f.usual, request.accuracy);
  }
  return request.direction == OGEE_BACKWARD ? f.backward(d.x.data(), d.up.data(), d.dy.data(), d.y.data(),
                                                         d.d_up.data(), d.x.size(), f.usual, request.accuracy)
                                            : OGEE_UNSUPPORTED;
}

ogee_status call_rows(const ogee_request& request, Dense& d) {
  struct Calls {
    std::string_view name;
    decltype(&ogee_softmax_f32) forward;
    decltype(&ogee_softmax_backward_f32) backward;
    ogee_direction direction;
  };
  constexpr Calls all[] = {
      {"softmax", ogee_softmax_f32, ogee_softmax_backward_f32, OGEE_BACKWARD_FROM_OUTPUT},
      {"log_softmax", ogee_log_softmax_f32, ogee_log_softmax_backward_f32, OGEE_BACKWARD_FROM_OUTPUT},
      {"logsumexp", ogee_logsumexp_f32, ogee_logsumexp_backward_f32, OGEE_BACKWARD}};
  const Calls& f = *std::ranges::find(all, request.function, &Calls::name);
  if (request.direction == OGEE_FORWARD) {
    return f.forward(d.x.data(), d.y.data(), d.rows, d.cols, request.accuracy);
  }
  return request.direction == f.direction
             ? f.backward(d.x.data(), d.dy.data(), d.y.data(), d.rows, d.cols, request.accuracy)
             : OGEE_UNSUPPORTED;
}

ogee_status call_directly(const ogee_function& function, const ogee_request& request, Dense& d) {
  const bool forward = request.direction == OGEE_FORWARD;
  switch (function.form) {
    case OGEE_FORM_ELEMENTWISE:
      return call_elementwise(request, d);
    case OGEE_FORM_GATED:
      return call_gated(request, d);
    case OGEE_FORM_ROW:
    case OGEE_FORM_REDUCTION:
      return call_rows(request, d);
    case OGEE_FORM_PRELU:
      return forward ? ogee_prelu_f32(d.x.data(), d.per_column.data(), d.y.data(), d.rows, d.cols, 1, request.accuracy)
                     : OGEE_UNSUPPORTED;
    case OGEE_FORM_DROPOUT:
      break;
  }
  const auto call = std::string_view(function.name) == "dropout" ? ogee_dropout_f32 : ogee_dropout_unscaled_f32;
  return request.direction == OGEE_BACKWARD_FROM_OUTPUT
             ? OGEE_UNSUPPORTED
             : call((forward ? d.x : d.dy).data(), d.y.data(), d.y.size(), 0.5F, seed, offset);
}

// One call with random gaps, with or without a bias, in place or not.
void compare(const ogee_function& function, const ogee_request& request, std::size_t rows, std::size_t cols,
             const ogee_parallel_for* parallel, std::mt19937& random) {
  INFO(std::string(function.name), ", direction ", request.direction, ", ", rows, " x ", cols);
  const bool forward = request.direction == OGEE_FORWARD;
  const bool gated = function.form == OGEE_FORM_GATED;
  const bool prelu = function.form == OGEE_FORM_PRELU;
  const bool reads_x = forward || function.form != OGEE_FORM_DROPOUT;
  const bool biased =
      function.form == OGEE_FORM_ELEMENTWISE && request.direction != OGEE_BACKWARD_FROM_OUTPUT && random() % 2 == 0;
  const std::size_t result_cols = function.form == OGEE_FORM_REDUCTION ? 1 : cols;
  const std::size_t widest_gap = random() % 2 * 5;
  const auto make = [&](std::size_t width) { return Rows(rows, width, random() % (widest_gap + 1), random); };
  const Rows x = make(cols);
  const Rows up = make(gated ? cols : 1);
  const Rows dy = make(forward ? 1 : result_cols);
  const Rows per_column(1, cols, 0, random);
  const Rows apart = make(forward ? result_cols : cols);
  const Rows d_up = make(gated ? cols : 1);
  const Rows& y = result_cols == cols && random() % 2 == 0 ? x : apart;

  Dense expected{rows, cols, x.dense(), up.dense(), dy.dense(), {}, y.dense(), d_up.dense()};
  expected.per_column = biased || prelu ? per_column.dense() : Values{};
  const ogee_status status = call_directly(function, request, expected);

  const ogee_operands operands{rows,
                               cols,
                               reads_x ? x.input() : ogee_input{},
                               gated ? up.input() : ogee_input{},
                               forward ? ogee_input{} : dy.input(),
                               biased ? per_column.input().data : nullptr,
                               prelu ? per_column.input().data : nullptr,
                               y.output(),
                               gated && !forward ? d_up.output() : ogee_output{},
                               seed,
                               offset};
  REQUIRE(ogee_apply(&request, &operands, parallel) == status);
  CHECK(std::ranges::equal(y.dense(), expected.y, direct::same_value));
  CHECK(std::ranges::equal(d_up.dense(), expected.d_up, direct::same_value));
}

constexpr ogee_direction directions[] = {OGEE_FORWARD, OGEE_BACKWARD, OGEE_BACKWARD_FROM_OUTPUT};

TEST_CASE("every function and direction has the bits of its direct call") {
  std::mt19937 random(1);
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    for (std::size_t index = 0; const ogee_function* function = ogee_function_at(index); ++index) {
      for (const ogee_direction direction : directions) {
        for (const std::size_t most_cols : {7, 70, 1500}) {
          compare(*function, request_for(function->name, direction, tier), 1 + random() % (3000 / most_cols),
                  1 + random() % most_cols, nullptr, random);
        }
      }
    }
  });
}

TEST_CASE("any number of threads gives the same bits") {
  std::mt19937 random(2);
  for (const char* name : {"gelu", "elu", "swiglu", "softmax", "logsumexp", "prelu", "dropout"}) {
    for (const std::size_t cols : {3, 77, 1000, 70'001}) {
      std::size_t tasks = 0;
      const ogee_parallel_for parallel{run_on_threads, &tasks, 2 + random() % 4};
      for (const ogee_direction direction : directions) {
        compare(*ogee_find_function(name), request_for(name, direction), 1 + 170'000 / cols, cols, &parallel, random);
      }
      CHECK(tasks >= 2);
    }
  }
}

TEST_CASE("small work stays on the calling thread") {
  std::mt19937 random(3);
  std::size_t tasks = 0;
  const ogee_parallel_for parallel{run_on_threads, &tasks, 64};
  compare(*ogee_find_function("gelu"), request_for("gelu"), 255, 257, &parallel, random);
  compare(*ogee_find_function("softmax"), request_for("softmax"), 1, 100'000, &parallel, random);
  CHECK(tasks == 0);
  compare(*ogee_find_function("gelu"), request_for("gelu"), 256, 256, &parallel, random);
  CHECK(tasks == 2);
}

#ifdef _OPENMP
TEST_CASE("the OpenMP adapter runs every task") {
  std::mt19937 random(4);
  const ogee_parallel_for parallel = ogee_openmp(3);
  compare(*ogee_find_function("swiglu"), request_for("swiglu"), 100, 1001, &parallel, random);
}
#endif

TEST_CASE("functions are listed, described and found by name") {
  std::set<std::string> names;
  for (std::size_t index = 0; const ogee_function* function = ogee_function_at(index); ++index) {
    CHECK(ogee_find_function(function->name) == function);
    names.insert(function->name);
  }
  CHECK(names.size() == direct::elementwise.size() + direct::gated.size() + 6);
  CHECK(ogee_find_function("GELU") == nullptr);
  CHECK(ogee_find_function(nullptr) == nullptr);

  const ogee_function& clamp = *ogee_find_function("clamp");
  CHECK(std::string(clamp.formula) == "min(max(x, lo), hi)");
  CHECK(clamp.parameter_count == 2);
  CHECK(std::string(clamp.parameters[1].name) == "hi");
  CHECK(std::string(clamp.parameters[1].rule) == "not_below");
  CHECK(clamp.parameters[1].usual == 1);
}

TEST_CASE("a plan keeps its parameters, and a copy of it runs many times") {
  double limits[] = {-2, 3};
  ogee_request request = request_for("clamp");
  request.parameters = limits;
  request.parameter_count = 2;
  ogee_plan plan;
  REQUIRE(ogee_resolve(&request, &plan) == OGEE_OK);
  const ogee_plan copy = plan;
  plan = {};
  limits[0] = 0;
  for (const float x : {-5.0F, 1.0F, 5.0F}) {
    float y = 0;
    const ogee_operands operands{1, 1, {&x, 0}, {}, {}, nullptr, nullptr, {&y, 0}, {}, 0, 0};
    CHECK(ogee_run(&copy, &operands, nullptr) == OGEE_OK);
    CHECK(y == std::clamp(x, -2.0F, 3.0F));
    CHECK(ogee_run(&plan, &operands, nullptr) == OGEE_UNRESOLVED_PLAN);
  }
}

TEST_CASE("a bad request is refused and leaves the plan alone") {
  const auto status_of = [](const char* name, const auto& change) {
    ogee_request request = request_for(name);
    change(request);
    ogee_plan plan{};
    const ogee_status status = ogee_resolve(&request, &plan);
    CHECK(std::ranges::count(plan.opaque, 0) == std::ssize(plan.opaque));
    return status;
  };
  const auto with = [](const std::vector<double>& values) {
    return [&values](ogee_request& r) {
      r.parameters = values.data();
      r.parameter_count = values.size();
    };
  };
  CHECK(status_of(nullptr, [](auto&) {}) == OGEE_NULL_POINTER);
  CHECK(status_of("gelu ", [](auto&) {}) == OGEE_UNKNOWN_FUNCTION);
  CHECK(status_of("gelu", [](auto& r) { r.input_type = ogee_type{9U}; }) == OGEE_UNKNOWN_TYPE);
  CHECK(status_of("gelu", [](auto& r) { r.output_type = ogee_type{~0U}; }) == OGEE_UNKNOWN_TYPE);
  CHECK(status_of("gelu", [](auto& r) { r.direction = ogee_direction{3U}; }) == OGEE_UNKNOWN_DIRECTION);
  CHECK(status_of("gelu", [](auto& r) { r.direction = OGEE_BACKWARD_FROM_OUTPUT; }) == OGEE_UNSUPPORTED);
  CHECK(status_of("gelu", [](auto& r) { r.accuracy = ogee_accuracy{3U}; }) == OGEE_UNKNOWN_ACCURACY);
  CHECK(status_of("softmax", [](auto& r) { r.accuracy = OGEE_STRICT; }) == OGEE_UNSUPPORTED);
  CHECK(status_of("elu", [](auto& r) { r.parameter_count = 1; }) == OGEE_NULL_POINTER);
  CHECK(status_of("clamp", with({1})) == OGEE_PARAMETER_COUNT);
  CHECK(status_of("clamp", with({1, 0})) == OGEE_BAD_PARAMETER);
  CHECK(status_of("elu", with({1e300})) == OGEE_BAD_PARAMETER);
  CHECK(status_of("dropout", with({1.5})) == OGEE_BAD_PARAMETER);
  const ogee_request request = request_for("gelu");
  ogee_plan plan;
  CHECK(ogee_resolve(&request, nullptr) == OGEE_NULL_POINTER);
  CHECK(ogee_resolve(nullptr, &plan) == OGEE_NULL_POINTER);
}

TEST_CASE("bad operands are refused before anything is written") {
  Values original(48, -2);
  original.back() = NAN;
  Values values = original;
  float* const v = values.data();
  const auto status_of = [&](const char* name, const auto& change, const ogee_parallel_for* parallel = nullptr) {
    ogee_operands operands{3, 4, {v, 0}, {}, {}, nullptr, nullptr, {v + 24, 0}, {}, 0, 0};
    change(operands);
    const ogee_request request = request_for(name);
    const ogee_status status = ogee_apply(&request, &operands, parallel);
    CHECK(std::ranges::equal(values, original, direct::same_value));
    return status;
  };
  CHECK(status_of("gelu", [](auto& o) { o.x.data = nullptr; }) == OGEE_NULL_POINTER);
  CHECK(status_of("gelu", [](auto& o) { o.y.stride = 3; }) == OGEE_BAD_STRIDE);
  CHECK(status_of("gelu", [](auto& o) { o.rows = SIZE_MAX / 4 + 2; }) == OGEE_SIZE_OVERFLOW);
  CHECK(status_of("gelu", [&](auto& o) { o.bias = v + 35; }) == OGEE_OVERLAP);
  CHECK(status_of("gelu", [&](auto& o) { o.up.data = v; }) == OGEE_UNUSED_OPERAND);
  CHECK(status_of("gelu", [](auto& o) { o = {}; }) == OGEE_OK);
  CHECK(status_of("swiglu", [](auto&) {}) == OGEE_NULL_POINTER);
  CHECK(status_of("softmax", [&](auto& o) { o.bias = v; }) == OGEE_UNUSED_OPERAND);
  CHECK(status_of("logsumexp", [&](auto& o) { o.y = {v, 4}; }) == OGEE_OVERLAP);
  CHECK(status_of("prelu", [&](auto& o) { o.slopes = v + 44; }) == OGEE_BAD_PARAMETER);
  const ogee_parallel_for hollow{nullptr, nullptr, 2};
  CHECK(status_of("gelu", [](auto&) {}, &hollow) == OGEE_NULL_POINTER);
}

TEST_CASE("rows overlap just when they share an element without being the same") {
  std::mt19937 random(5);
  Values memory(100);
  const ogee_request request = request_for("relu");
  for (int trial = 0; trial < 20'000; ++trial) {
    const std::size_t rows = 1 + random() % 5;
    const std::size_t cols = 1 + random() % 3;
    const auto elements = [&](std::size_t start, std::size_t stride) {
      std::vector<std::size_t> places(rows * cols);
      for (std::size_t i = 0; i < rows * cols; ++i) {
        places[i] = start + i / cols * stride + i % cols;
      }
      return places;
    };
    const std::size_t starts[] = {random() % 30, random() % 30};
    const std::size_t strides[] = {cols + random() % 7, cols + random() % 7};
    const auto x = elements(starts[0], strides[0]);
    const auto y = elements(starts[1], strides[1]);
    const bool clash = x != y && std::ranges::find_first_of(x, y) != x.end();
    const ogee_operands operands{rows,    cols,    {&memory[starts[0]], strides[0]}, {}, {},
                                 nullptr, nullptr, {&memory[starts[1]], strides[1]}, {}, 0,
                                 0};
    REQUIRE(ogee_apply(&request, &operands, nullptr) == (clash ? OGEE_OVERLAP : OGEE_OK));
  }
}

TEST_CASE("bias, gate and dropout past 2^31 elements, in 8 GB" *
          doctest::skip(std::getenv("OGEE_TEST_HUGE") == nullptr)) {
  constexpr std::size_t cols = 1000;
  constexpr std::size_t rows = (std::size_t{1} << 31U) / cols + 2;
  const Guarded memory(rows * cols);
  const std::span x = memory.place(rows * cols, true);
  const Values bias(cols, 3);
  REQUIRE(ogee_bias_relu_f32(x.data(), bias.data(), x.data(), rows, cols, OGEE_STANDARD) == OGEE_OK);
  REQUIRE(ogee_reglu_f32(x.data(), x.data(), x.data(), x.size(), OGEE_STANDARD) == OGEE_OK);
  CHECK(std::ranges::count(x, 9) == std::ssize(x));

  std::size_t tasks = 0;
  const ogee_parallel_for parallel{run_on_threads, &tasks, 2};
  const ogee_request request = request_for("dropout");
  const ogee_operands operands{rows, cols, {x.data(), 0}, {}, {}, nullptr, nullptr, {x.data(), 0}, {}, seed, offset};
  REQUIRE(ogee_apply(&request, &operands, &parallel) == OGEE_OK);
  CHECK(std::ranges::count(x, 9) == 0);
  for (std::size_t i = x.size() - 3 * cols; i < x.size(); ++i) {
    CHECK(x[i] == (reference::dropout_keeps(0.5F, seed, offset + i) ? 18 : 0));
  }
}

TEST_CASE("the logsumexp of an empty row is -inf") {
  Values y{1, 2, 3};
  const ogee_request request = request_for("logsumexp");
  const ogee_operands operands{2, 0, {}, {}, {}, nullptr, nullptr, {y.data(), 2}, {}, 0, 0};
  CHECK(ogee_apply(&request, &operands, nullptr) == OGEE_OK);
  CHECK(y == Values{-HUGE_VALF, 2, -HUGE_VALF});
}

}  // namespace
}  // namespace ogee::test
