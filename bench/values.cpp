#include "bench/values.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "tools/catalogue/types.hpp"

namespace ogee::bench {
namespace {

std::vector<double> standard_normal(std::size_t n, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  std::vector<double> values(n);
  std::ranges::generate(values, [&] { return normal(random); });
  return values;
}

std::vector<double> causal_mask(std::size_t queries, std::size_t keys) {
  std::vector<double> mask(queries * keys, -HUGE_VAL);
  for (std::size_t query = 0; query < queries; ++query) {
    std::fill_n(&mask[query * keys], (((query + 1) * keys) + queries - 1) / queries, 0.0);
  }
  return mask;
}

void take_log_softmax(std::span<double> values, Shape shape) {
  for (std::size_t line = 0; line < shape.rows * shape.inner; ++line) {
    double* first = &values[(line / shape.inner * shape.cols * shape.inner) + (line % shape.inner)];
    double sum = 0;
    for (std::size_t i = 0; i < shape.cols; ++i) {
      sum += std::exp(first[i * shape.inner]);
    }
    for (std::size_t i = 0; i < shape.cols; ++i) {
      first[i * shape.inner] -= std::log(sum);
    }
  }
}

}  // namespace

std::vector<double> draw(Distribution distribution, double sigma, Type type, std::size_t n) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must be comparable
  std::normal_distribution<double> normal(0, sigma);
  std::uniform_real_distribution<double> log_of_tail(std::log(6.0), std::log(104.0));
  std::uniform_real_distribution<double> fraction(-1, 1);

  std::vector<double> values(n);
  std::ranges::generate(values, [&]() -> double {
    switch (distribution) {
      case Distribution::normal:
        return normal(random);
      case Distribution::tail:
        return -std::exp(log_of_tail(random));
      case Distribution::subnormal:
        return is_quantised(type)
                   ? 0
                   : fraction(random) * catalogue::format_of(static_cast<ogee_type>(type)).smallest_normal;
      case Distribution::nan:
        break;
    }
    return NAN;
  });
  return values;
}

std::vector<double> sample(std::span<const float> tensor, std::size_t n) {
  // Longer than an unrolled loop's step, so that a kernel that branches meets real neighbours.
  constexpr std::size_t run = 256;
  const std::size_t runs = (n + run - 1) / run;
  const std::size_t spacing = std::max(run, tensor.size() / runs);

  std::vector<double> values(n);
  for (std::size_t i = 0; i < n; ++i) {
    values[i] = tensor[((i / run * spacing) + (i % run)) % tensor.size()];
  }
  return values;
}

void confine(std::span<double> values, Domain domain, Shape shape) {
  const auto apply = [values](auto f) { std::ranges::transform(values, values.begin(), f); };
  switch (domain) {
    case Domain::any:
      break;
    case Domain::zero_to_one:
      apply([](double x) { return 1 / (1 + std::exp(-x)); });
      break;
    case Domain::minus_one_to_one:
      apply([](double x) { return std::tanh(x / 2); });
      break;
    case Domain::probabilities:
      take_log_softmax(values, shape);
      apply([](double x) { return std::exp(x); });
      break;
    case Domain::log_probabilities:
      take_log_softmax(values, shape);
      break;
  }
}

Operands with_operands(std::vector<double> x, Form form, Shape shape) {
  const auto second = [](std::size_t n) { return standard_normal(n, 2); };
  const auto dy = [](std::size_t n) { return standard_normal(n, 3); };
  switch (form) {
    case Form::backward:
    case Form::from_output:
    case Form::row_backward:
      return {std::move(x), {}, dy(shape.size())};
    case Form::reduction_backward:
      return {std::move(x), {}, dy(shape.rows * shape.inner)};
    case Form::gated:
      return {std::move(x), second(shape.size()), {}};
    case Form::gated_backward:
      return {std::move(x), second(shape.size()), dy(shape.size())};
    case Form::biased:
    case Form::prelu:
      return {std::move(x), second(shape.cols), {}};
    case Form::prelu_backward:
      return {std::move(x), second(shape.cols), dy(shape.size())};
    case Form::attention:
      return {std::move(x), causal_mask(shape.queries(), shape.cols), {}};
    default:
      return {std::move(x), {}, {}};
  }
}

void encode(Type type, std::span<const double> values, void* array) {
  if (is_quantised(type)) {
    std::ranges::transform(values, static_cast<std::uint8_t*>(array), [usual = usual_quantisation(type)](double x) {
      const double steps = std::fmin(std::fmax(x / usual.scale, INT8_MIN), INT8_MAX);
      return static_cast<std::uint8_t>(std::lround(steps) + usual.zero_point);
    });
  } else {
    const catalogue::Array rounded(static_cast<ogee_type>(type), values);
    std::copy_n(rounded.data(), rounded.view().bytes(), static_cast<std::byte*>(array));
  }
}

}  // namespace ogee::bench
