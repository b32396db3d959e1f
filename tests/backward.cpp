// What the list-driven tests leave open about derivatives: kinks, and the forms that take the output.
#include <doctest/doctest.h>

#include <cmath>

#include "ogee/ogee.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::test {
namespace {

using catalogue::Array;

void check_slope(const char* name, const char* parameters, double x, double slope,
                 std::span<const ogee_type> types = catalogue::types) {
  CAPTURE(x);
  for (const ogee_type type : types) {
    const Task task = catalogue::parse_task(catalogue::find_function(name), type, parameters, "1");
    const double dy = 1;
    long double exact = 0;
    reference::evaluate(task, {&x, 1}, {&dy, 1}, {&exact, 1});
    CHECK(static_cast<double>(exact) == slope);
    for_each_subject(task, [&](const Subject& subject) {
      CHECK(proof::judge(subject.bound(), x, exact, subject.run(Array(type, {&x, 1}))[0], dy).within_bound());
    });
  }
}

constexpr std::array f32{OGEE_F32};

TEST_CASE("at a kink the derivative is PyTorch's") {
  for (const float zero : {0.0F, -0.0F}) {
    for (const char* flat : {"relu", "relu6", "relu_squared", "sign", "heaviside"}) {
      check_slope(flat, "-", zero, 0);
    }
    check_slope("leaky_relu", "slope=3", zero, 3);
    check_slope("elu", "alpha=3", zero, 3);
    check_slope("celu", "alpha=3", zero, 1);
    check_slope("selu", "-", zero, 1.7580993408473768599);
  }
  check_slope("relu6", "-", 6, 0);
  check_slope("clamp", "-", -1, 1);
  check_slope("clamp", "-", 1, 1);
  check_slope("thresholded_relu", "-", 1, 0);
  check_slope("hardswish", "-", -3, 0);
  check_slope("hardswish", "-", 3, 1);
  check_slope("hardsigmoid", "-", -3, 0, f32);  // 1/6 rounds up to a float, but down to a double
  check_slope("hardsigmoid", "-", 3, 0, f32);
  check_slope("hardsigmoid", "alpha=0.25", -2, 0);
  check_slope("hardsigmoid", "alpha=0.25", 2, 0);
}

TEST_CASE("hardsigmoid keeps its slope where its line rounds to 0 or 1") {
  check_slope("hardsigmoid", "alpha=0.25", std::nextafter(2.0F, 0.0F), 0.25, f32);
  check_slope("hardsigmoid", "alpha=0.25,beta=1", -1e-45F, 0.25, f32);
  check_slope("hardsigmoid", "alpha=0.25,beta=0", 1e-45F, 0.25, f32);
  check_slope("hardsigmoid", "alpha=0.25,beta=-1e-30", 4, 0.25, f32);
  check_slope("hardsigmoid", "alpha=0.25,beta=1e-30", 4, 0, f32);
}

TEST_CASE("the forms that take the output round only twice") {
  std::vector<float> y = samples(100'000);
  std::erase_if(y, [](float value) { return std::abs(value) > 1; });
  const std::vector<float> dy = passes[1].dy_at(y);
  const auto check = [&](auto backward, auto slope) {
    std::vector<double> exact(y.size());
    for (std::size_t i = 0; i < y.size(); ++i) {
      exact[i] = slope(double{y[i]}) * dy[i];
    }
    for_each_backend_and_tier([&](ogee_accuracy tier) {
      std::vector<float> dx = dy;
      backward(y, dx, dx, tier);
      const proof::Error error = proof::judge({.ulps = 1.501, .promises = {}}, y, exact, dx, dy);
      CHECK_MESSAGE(error.within_bound(), describe(error));
    });
  };
  check([](auto&&... operands) { ogee::sigmoid_backward_from_output(operands...); },
        [](double v) { return v * (1 - v); });
  check([](auto&&... operands) { ogee::tanh_backward_from_output(operands...); },
        [](double v) { return (1 - v) * (1 + v); });
}

}  // namespace
}  // namespace ogee::test
