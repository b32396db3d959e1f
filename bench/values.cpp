#include "bench/values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

namespace ogee::bench {
namespace {

std::vector<float> standard_normal(std::size_t n) {
  std::mt19937 random(2);  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must be comparable
  std::normal_distribution<float> normal;
  std::vector<float> values(n);
  std::ranges::generate(values, [&] { return normal(random); });
  return values;
}

std::vector<float> causal_mask(std::size_t queries, std::size_t keys) {
  std::vector<float> mask(queries * keys, -INFINITY);
  for (std::size_t query = 0; query < queries; ++query) {
    std::fill_n(&mask[query * keys], (((query + 1) * keys) + queries - 1) / queries, 0.0F);
  }
  return mask;
}

}  // namespace

std::vector<float> draw(Distribution distribution, float sigma, std::size_t n) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must be comparable
  std::normal_distribution<float> normal(0, sigma);
  std::uniform_real_distribution<float> log_of_tail(std::log(6.0F), std::log(104.0F));
  constexpr std::uint32_t sign_and_fraction = 0x807FFFFF;

  std::vector<float> values(n);
  std::ranges::generate(values, [&]() -> float {
    switch (distribution) {
      case Distribution::normal:
        return normal(random);
      case Distribution::tail:
        return -std::exp(log_of_tail(random));
      case Distribution::subnormal:
        return std::bit_cast<float>((static_cast<std::uint32_t>(random()) & sign_and_fraction) | 1U);
      case Distribution::nan:
        break;
    }
    return NAN;
  });
  return values;
}

std::vector<float> sample(std::span<const float> tensor, std::size_t n) {
  // Longer than an unrolled loop's step, so that a kernel that branches meets real neighbours.
  constexpr std::size_t run = 256;
  const std::size_t runs = (n + run - 1) / run;
  const std::size_t spacing = std::max(run, tensor.size() / runs);

  std::vector<float> values(n);
  for (std::size_t i = 0; i < n; ++i) {
    values[i] = tensor[((i / run * spacing) + (i % run)) % tensor.size()];
  }
  return values;
}

void confine(std::span<float> values, Domain domain) {
  if (domain != Domain::any) {
    std::ranges::transform(values, values.begin(), [domain](float x) {
      return domain == Domain::zero_to_one ? 1 / (1 + std::exp(-x)) : std::tanh(x / 2);
    });
  }
}

std::vector<float> second_operand(Form form, Shape shape) {
  switch (form) {
    case Form::backward:
    case Form::from_output:
    case Form::gated:
      return standard_normal(shape.size());
    case Form::biased:
      return standard_normal(shape.cols);
    case Form::attention:
      return causal_mask(shape.queries(), shape.cols);
    default:
      return {};
  }
}

}  // namespace ogee::bench
