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

struct Values {
  std::vector<float> x, dy, y;
};

// Whether the subject gives the expected values, given these arrays, and writes nothing near y.
bool runs_cleanly(const Subject& subject, const Values& values, std::span<float> x, std::span<float> dy,
                  std::span<float> y, std::span<float> room) {
  constexpr float canary = -777.25F;
  constexpr std::size_t reach = 32;
  const std::span before = room.first(y.data() - room.data());
  const std::span after = room.subspan(before.size() + y.size());
  const std::array margins{before.last(std::min(reach, before.size())), after.first(std::min(reach, after.size()))};
  for (const std::span<float> span : {margins[0], y, margins[1]}) {
    std::ranges::fill(span, canary);
  }
  std::copy_n(values.x.begin(), x.size(), x.begin());
  std::copy_n(values.dy.begin(), dy.size(), dy.begin());
  const ogee_status status = subject.call(x.data(), dy.data(), y.data(), x.size());
  const auto holds = [](std::span<float> array, const std::vector<float>& expected) {
    return same_bits(array, {expected.data(), array.size()});
  };
  const auto intact = [](std::span<float> margin) {
    return std::ranges::all_of(margin, [](float value) { return value == canary; });
  };
  return status == OGEE_OK && holds(y, values.y) && intact(margins[0]) && intact(margins[1]) &&
         (x.data() == y.data() || holds(x, values.x)) && (dy.data() == y.data() || holds(dy, values.dy));
}

TEST_CASE("every length and alignment, apart and in place") {
  const Guarded inputs(longest + 16);
  const Guarded gradients(longest + 16);
  const Guarded outputs(longest + 16);
  std::vector<float> input(longest);
  for (std::size_t i = 0; i < longest; ++i) {
    input[i] = (static_cast<float>(i * 37 % 101) / 8) - 6.2F;
  }
  for_each_subject([&](const Subject& subject) {
    const Values values{input, subject.pass.dy_at(input), subject.run(input)};
    const std::size_t lanes = std::string_view(ogee_active_isa()).starts_with("avx") ? 16 : 4;
    // The loop is shared, so one function tries every alignment at each length, and the rest a few.
    const std::size_t step = subject.function->name == "gelu" ? 1 : lanes / 2 - 1;
    // Through two rounds of a loop unrolled eight times, and its tail.
    std::vector<std::size_t> lengths(17 * lanes);
    std::iota(lengths.begin(), lengths.end(), 0);
    lengths.push_back(longest);
    for (const std::size_t n : lengths) {
      for (std::size_t gap = n / lanes % step; gap < lanes; gap += step) {
        for (const bool at_end : {false, true}) {
          const std::span y = outputs.place(n, at_end, gap);
          const std::span x = inputs.place(n, at_end);
          const std::span dy = gradients.place(subject.pass.backward ? n : 0, at_end);
          const bool apart = runs_cleanly(subject, values, x, dy, y, outputs.all());
          const bool in_place = runs_cleanly(subject, values, y, dy, y, outputs.all()) &&
                                (dy.empty() || runs_cleanly(subject, values, x, y, y, outputs.all()));
          REQUIRE_MESSAGE((apart && in_place), "n ", n, ", gap ", gap, ", at end ", at_end, ", right apart ", apart);
        }
      }
    }
  });
}

}  // namespace
}  // namespace ogee::test
