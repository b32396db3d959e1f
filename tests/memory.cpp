// Kernels touch nothing outside their arrays, at any length and alignment. A stray access faults on
// a guard page, and a stray write short of the page changes a canary.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>

#include "tests/support/guarded.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"

namespace ogee::test {
namespace {

constexpr std::size_t longest = 4099;

// Whether the subject turns input into expected, given the arrays x and y, and writes nothing near y.
bool runs_cleanly(const Subject& subject, std::span<const float> input, std::span<const float> expected,
                  std::span<float> x, std::span<float> y, std::span<float> room) {
  constexpr float canary = -777.25F;
  constexpr std::size_t reach = 32;
  const std::span before = room.first(y.data() - room.data());
  const std::span after = room.subspan(before.size() + y.size());
  const std::array margins{before.last(std::min(reach, before.size())), after.first(std::min(reach, after.size()))};
  for (const std::span<float> span : {margins[0], y, margins[1]}) {
    std::ranges::fill(span, canary);
  }
  std::copy_n(input.begin(), x.size(), x.begin());
  subject.run(x.data(), y.data(), x.size());
  const auto intact = [](std::span<float> margin) {
    return std::ranges::all_of(margin, [](float value) { return value == canary; });
  };
  return same_bits(y, expected.first(y.size())) && intact(margins[0]) && intact(margins[1]) &&
         (x.data() == y.data() || same_bits(x, input.first(x.size())));
}

TEST_CASE("every length and alignment, apart and in place") {
  const Guarded inputs(longest + 16);
  const Guarded outputs(longest + 16);
  std::vector<float> input(longest);
  for (std::size_t i = 0; i < longest; ++i) {
    input[i] = (static_cast<float>(i * 37 % 101) / 8) - 6.2F;
  }
  for_each_subject([&](const Subject& subject) {
    const std::vector<float> expected = subject.run(input);
    const std::size_t lanes = std::string_view(ogee_active_isa()).starts_with("avx") ? 16 : 4;
    // Through two rounds of a loop unrolled eight times, and its tail.
    std::vector<std::size_t> lengths(17 * lanes);
    std::iota(lengths.begin(), lengths.end(), 0);
    lengths.push_back(longest);
    for (const std::size_t n : lengths) {
      for (std::size_t gap = 0; gap < lanes; ++gap) {
        for (const bool at_end : {false, true}) {
          const std::span y = outputs.place(n, at_end, gap);
          const bool apart = runs_cleanly(subject, input, expected, inputs.place(n, at_end), y, outputs.all());
          const bool in_place = runs_cleanly(subject, input, expected, y, y, outputs.all());
          REQUIRE_MESSAGE((apart && in_place), "n ", n, ", gap ", gap, ", at end ", at_end, ", right apart ", apart);
        }
      }
    }
  });
}

}  // namespace
}  // namespace ogee::test
