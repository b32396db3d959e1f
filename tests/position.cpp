// An element's bits depend on neither its position, nor its neighbours, nor the entry point.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>

#include "tests/support/subjects.hpp"

namespace ogee::test {
namespace {

using catalogue::Array;

// The first kernels of f32 have the most paths. The others share their loops, or have few.
std::size_t scaled(const Subject& subject, std::size_t count) {
  return subject.task.type == OGEE_F32 && subject.tier != OGEE_STRICT ? count : count / 16;
}

Array each_alone(const Subject& subject, View x) {
  const Array dy = subject.task.dy_at(x.data(), x.size());
  Array y(x.type(), x.size());
  for (std::size_t at = 0; at < x.bytes(); at += subject.task.format().bytes) {
    subject.call(x.data() + at, subject.task.pass.backward ? dy.data() + at : nullptr, y.data() + at, 1);
  }
  return y;
}

// Runs the probes spacing apart in x, and compares with each run alone.
void check_among(const Subject& subject, View probes, View alone, Array x) {
  const std::size_t spacing = x.size() / probes.size();
  for (std::size_t i = 0; i < probes.size(); ++i) {
    x.set_bits(i * spacing, probes.bits(i));
  }
  const Array y = subject.run(x);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    if (y.view().bits(i * spacing) != alone.bits(i)) {
      FAIL_CHECK("at ", probes[i], ": ", alone[i], " alone, off by ", y[i * spacing] - alone[i], " in company");
      return;
    }
  }
}

TEST_CASE("the same bits alone, in order and shuffled") {
  for_each_subject([&](const Subject& subject) {
    Array x = samples(subject.task.type, scaled(subject, 20'000));
    check_among(subject, x, each_alone(subject, x), x);
    std::mt19937 random(1);
    for (std::size_t i = 1; i < x.size(); ++i) {
      const std::size_t other = random() % (i + 1);
      const std::uint64_t bits = x.view().bits(i);
      x.set_bits(i, x.view().bits(other));
      x.set_bits(other, bits);
    }
    check_among(subject, x, each_alone(subject, x), x);
  });
}

// A kernel may take a slower path when any lane is extreme; the other lanes must not notice.
TEST_CASE("the same bits among ordinary, far-out, infinite and NaN neighbours") {
  constexpr std::size_t spacing = 67;  // prime, so that the probes visit every lane
  for_each_subject([&](const Subject& subject) {
    const catalogue::Format& format = subject.task.format();
    const Array probes = samples(subject.task.type, scaled(subject, 500));
    const Array alone = each_alone(subject, probes);
    const double far = subject.task.type == OGEE_F64 ? 730 : 100;
    std::vector<std::uint64_t> neighbours{format.infinity_bits() + 1};  // a signalling NaN
    for (const double value :
         {0.5, format.smallest_normal / 100, -12.0, -far, far, -format.largest(), -HUGE_VAL, HUGE_VAL, double{NAN}}) {
      neighbours.push_back(format.encode(value));
    }
    const std::uint64_t ordinary = format.encode(0.5);
    Array x(subject.task.type, probes.size() * spacing);
    for (const std::uint64_t neighbour : neighbours) {
      CAPTURE(format.decode(neighbour));
      // A lone neighbour among ordinary values can upset a search for the extreme lane where a crowd does not.
      for (const std::size_t period : {1, 53}) {
        catalogue::visit_width(subject.task.type, [&]<class Bits>(Bits) {
          for (std::size_t i = 0; i < probes.size() * spacing; ++i) {
            catalogue::store(x.data(), i, static_cast<Bits>(period == 1 || i % 53 == 0 ? neighbour : ordinary));
          }
        });
        check_among(subject, probes, alone, x);
      }
    }
  });
}

TEST_CASE("the general entry point gives the bits of the direct call") {
  const auto check = [](const Subject& subject) {
    const Array x = samples(subject.task.type, 300);
    Array y(subject.task.type, x.size());
    subject.task.run(subject.task.resolve(subject.tier), x.data(), y.data(), x.size());
    CHECK(same_bits(y, subject.run(x)));
  };
  for_each_subject(check);
  for (const ogee_type type : catalogue::types) {
    for (const catalogue::Function& function : catalogue::functions()) {
      if (!function.parameters.empty()) {
        for_each_subject({function, type, {0.3, 1.7, -0.9}, {}}, check);
        for_each_subject({function, type, {0.3, 1.7, -0.9}, passes[1]}, check);
      }
    }
  }
}

}  // namespace
}  // namespace ogee::test
