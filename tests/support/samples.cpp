#include "tests/support/samples.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <stdexcept>

#include "tools/accuracy/inputs.hpp"

namespace ogee::test {

using catalogue::Array;

std::size_t thinned(std::size_t count) {
  const char* chosen = std::getenv("OGEE_TEST_THINNING");
  const long factor = chosen != nullptr ? std::strtol(chosen, nullptr, 10) : OGEE_TEST_THINNING;
  if (factor < 1) {
    throw std::invalid_argument("OGEE_TEST_THINNING must be a whole number of at least 1");
  }
  return count / factor;
}

Array special_values(ogee_type type) {
  const catalogue::Format& format = catalogue::format_of(type);
  std::vector<double> sizes{0,
                            format.smallest(),
                            format.smallest_normal / 100,
                            format.smallest_normal,
                            1e-20,
                            0x1p-24,
                            0.5,
                            1,
                            6,
                            10,
                            14,
                            20,
                            87.5,
                            88.72283,
                            88.72284,
                            103.9,
                            200,
                            1e10,
                            1e20,
                            format.largest(),
                            HUGE_VAL};
  if (type == OGEE_F64) {
    sizes.insert(sizes.end(), {1e-160, 38, 709, 710, 745, 1400, 1e160});
  }
  const std::uint64_t nans[] = {format.encode(NAN), UINT64_MAX, format.infinity_bits() + 1};
  Array values(type, (2 * sizes.size()) + std::size(nans));
  std::size_t next = 0;
  for (const double size : sizes) {
    values.set(next++, size);
    values.set(next++, -size);
  }
  for (const std::uint64_t nan : nans) {
    values.set_bits(next++, nan);
  }
  return values;
}

Array samples(ogee_type type, std::size_t count) {
  const catalogue::Format& format = catalogue::format_of(type);
  const std::size_t half = std::max<std::size_t>(thinned(count) / 2, 8);
  const Array special = special_values(type);
  const auto spread = proof::Inputs::every((2 * (format.sign_bit() / half)) | 1U, type);
  Array values(type, special.size() + spread.size() + half);
  std::byte* const rest = std::copy_n(special.data(), special.view().bytes(), values.data());
  spread.fill(0, rest, spread.size());

  std::mt19937_64 random(1);
  std::uniform_int_distribution magnitude(format.encode(0x1p-6), format.encode(type == OGEE_F64 ? 0x1p10 : 0x1p7));
  for (std::size_t i = values.size() - half; i < values.size(); ++i) {
    const std::uint64_t size = magnitude(random);
    values.set_bits(i, random() % 2 == 0 ? size : size | format.sign_bit());
  }
  return values;
}

std::vector<float> special_values() { return floats(special_values(OGEE_F32)); }

std::vector<float> samples(std::size_t count) { return floats(samples(OGEE_F32, count)); }

std::vector<float> floats(View values) {
  std::vector<float> copy(values.size());
  proof::Inputs::given(Array(OGEE_F32, values)).fill(0, copy);
  return copy;
}

}  // namespace ogee::test
