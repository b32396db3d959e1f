// Kernels touch nothing outside their arrays, at any length and alignment. A stray access faults on
// a guard page, and a stray write short of the page changes a canary.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

#include "tests/support/guarded.hpp"
#include "tests/support/subjects.hpp"

namespace ogee::test {
namespace {

using catalogue::Array;
using Bytes = std::span<std::byte>;

constexpr std::size_t longest = 4099;

struct Values {
  Array x, dy, y;
};

// Whether the subject gives the expected values, given these arrays, and writes nothing near y.
bool runs_cleanly(const Subject& subject, const Values& values, Bytes x, Bytes dy, Bytes y, Bytes room) {
  constexpr std::byte canary{0xC4};
  constexpr std::size_t reach = 128;
  const Bytes before = room.first(y.data() - room.data());
  const Bytes after = room.subspan(before.size() + y.size());
  const std::array margins{before.last(std::min(reach, before.size())), after.first(std::min(reach, after.size()))};
  for (const Bytes span : {margins[0], y, margins[1]}) {
    std::fill(span.data(), span.data() + span.size(), canary);
  }
  std::copy_n(values.x.data(), x.size(), x.data());
  std::copy_n(values.dy.data(), dy.size(), dy.data());
  const ogee_status status = subject.call(x.data(), dy.data(), y.data(), x.size() / subject.task.format().bytes);
  const auto holds = [](Bytes array, const Array& expected) {
    return std::equal(array.data(), array.data() + array.size(), expected.data());
  };
  const auto intact = [&](Bytes margin) { return std::ranges::count(margin, canary) == std::ssize(margin); };
  return status == OGEE_OK && holds(y, values.y) && intact(margins[0]) && intact(margins[1]) &&
         (x.data() == y.data() || holds(x, values.x)) && (dy.data() == y.data() || holds(dy, values.dy));
}

class Arrays {
 protected:
  void check(const Subject& subject, const Values& values, std::size_t n, std::size_t gap) const {
    const std::size_t width = subject.task.format().bytes;
    for (const bool at_end : {false, true}) {
      const Bytes y = outputs_.place<std::byte>(n * width, at_end, gap * width);
      const Bytes x = inputs_.place<std::byte>(n * width, at_end);
      const Bytes dy = gradients_.place<std::byte>(subject.task.pass.backward ? n * width : 0, at_end);
      const Bytes room = outputs_.all<std::byte>();
      const bool apart = runs_cleanly(subject, values, x, dy, y, room);
      const bool in_place =
          runs_cleanly(subject, values, y, dy, y, room) && (dy.empty() || runs_cleanly(subject, values, x, y, y, room));
      REQUIRE_MESSAGE((apart && in_place), "n ", n, ", gap ", gap, ", at end ", at_end, ", right apart ", apart);
    }
  }

 private:
  static constexpr std::size_t floats = 2 * (longest + 32);
  Guarded inputs_{floats};
  Guarded gradients_{floats};
  Guarded outputs_{floats};
};

TEST_CASE_FIXTURE(Arrays, "every length and alignment, apart and in place") {
  std::vector<float> input(longest);
  for (std::size_t i = 0; i < longest; ++i) {
    input[i] = (static_cast<float>(i * 37 % 101) / 8) - 6.2F;
  }
  const std::array inputs{Array(OGEE_F32, input), Array(OGEE_F64, input), Array(OGEE_F16, input),
                          Array(OGEE_BF16, input)};
  for_each_subject([&](const Subject& subject) {
    const Array& x = inputs.at(subject.task.type);
    const Values values{x, subject.task.dy_at(x.data(), longest), subject.run(x)};
    const std::size_t lanes = std::string_view(ogee_active_isa()).starts_with("avx") ? 16 : 4;
    // The loops are shared, so one function tries every alignment at each length, and the rest a few. Past
    // the first kernels of f32, the rest also try only some lengths.
    const bool thorough = subject.task.function->name == "gelu";
    const bool first_kernels = subject.task.type == OGEE_F32 && subject.tier != OGEE_STRICT;
    const std::size_t step = thorough ? 1 : (lanes / 2) - 1;
    // Through two rounds of a loop unrolled eight times, and its tail.
    for (std::size_t n = 0; n < 17 * lanes; n += thorough || first_kernels ? 1 : 13) {
      for (std::size_t gap = n / lanes % step; gap < lanes; gap += step) {
        check(subject, values, n, gap);
      }
    }
    for (std::size_t gap = 0; gap < lanes; gap += thorough || first_kernels ? step : lanes) {
      check(subject, values, longest, gap);
    }
  });
}

}  // namespace
}  // namespace ogee::test
