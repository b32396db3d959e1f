#include "tests/support/samples.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <stdexcept>
#include <string>

#include "tools/accuracy/inputs.hpp"

namespace ogee::test {
namespace {

std::size_t thinning() {
  const char* chosen = std::getenv("OGEE_TEST_THINNING");
  const long factor = chosen != nullptr ? std::strtol(chosen, nullptr, 10) : OGEE_TEST_THINNING;
  if (factor < 1) {
    throw std::invalid_argument("OGEE_TEST_THINNING must be a whole number of at least 1");
  }
  return factor;
}

}  // namespace

std::vector<float> special_values() {
  std::vector<float> values;
  for (const float size :
       {0.0F,  FLT_TRUE_MIN, 1e-40F,    FLT_MIN,   1e-20F, 0x1p-24F, 0.5F,  1.0F,  6.0F,    10.0F,    14.0F,
        20.0F, 87.5F,        88.72283F, 88.72284F, 103.9F, 200.0F,   1e10F, 1e20F, FLT_MAX, HUGE_VALF}) {
    values.insert(values.end(), {size, -size});
  }
  for (const std::uint32_t nan : {0x7FC0'0000U, 0xFFFF'FFFFU, 0x7F80'0001U}) {
    values.push_back(std::bit_cast<float>(nan));
  }
  return values;
}

std::vector<float> samples(std::size_t count) {
  const std::size_t half = std::max<std::size_t>(count / thinning() / 2, 8);
  const auto spread = proof::Inputs::every(static_cast<std::uint32_t>(UINT32_MAX / half) | 1U);
  std::vector<float> values = special_values();
  values.resize(values.size() + spread.size());
  spread.fill(0, std::span(values).last(spread.size()));

  std::mt19937 random(1);
  std::uniform_int_distribution magnitude(std::bit_cast<std::uint32_t>(0x1p-6F), std::bit_cast<std::uint32_t>(0x1p7F));
  for (std::size_t i = 0; i < half; ++i) {
    const auto size = std::bit_cast<float>(magnitude(random));
    values.push_back(random() % 2 == 0 ? size : -size);
  }
  return values;
}

bool same_bits(std::span<const float> a, std::span<const float> b) {
  return std::ranges::equal(
      a, b, [](float p, float q) { return std::bit_cast<std::uint32_t>(p) == std::bit_cast<std::uint32_t>(q); });
}

}  // namespace ogee::test
