// Each kind of bad call gets its own status, and writes nothing.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <set>

#include "tests/support/subjects.hpp"

namespace ogee::test {
namespace {

constexpr std::size_t n = 40;

class Arrays {
 protected:
  float* x() { return values_.data(); }
  float* y() { return values_.data() + n; }

  void check_refusal(ogee_status status, ogee_status expected) const {
    CHECK(status == expected);
    CHECK(values_ == original());
  }

 private:
  // All different, so that even a copy shows.
  static std::vector<float> original() {
    std::vector<float> values(2 * n);
    std::iota(values.begin(), values.end(), -40.5F);
    return values;
  }

  std::vector<float> values_ = original();
};

ogee_status call(const Subject& subject, const float* x, float* y, std::size_t count) {
  return subject.call(x, x, y, count);
}

TEST_CASE_FIXTURE(Arrays, "a null pointer is refused unless there is no work") {
  for_each_subject([&](const Subject& subject) {
    check_refusal(call(subject, nullptr, y(), 1), OGEE_NULL_POINTER);
    check_refusal(call(subject, x(), nullptr, n), OGEE_NULL_POINTER);
    check_refusal(call(subject, nullptr, nullptr, n), OGEE_NULL_POINTER);
    CHECK(call(subject, nullptr, nullptr, 0) == OGEE_OK);
  });
}

TEST_CASE_FIXTURE(Arrays, "partial overlap is refused") {
  for_each_subject([&](const Subject& subject) {
    for (const std::size_t shift : {std::size_t{1}, n / 2, n - 1}) {
      check_refusal(call(subject, x(), x() + shift, n), OGEE_OVERLAP);
      check_refusal(call(subject, x() + shift, x(), n), OGEE_OVERLAP);
    }
  });
}

TEST_CASE_FIXTURE(Arrays, "x and dy are each checked") {
  for (const catalogue::Function& function : catalogue::functions()) {
    for_each_subject(function, function.usual(), {.backward = true}, [&](const Subject& subject) {
      check_refusal(subject.call(x(), nullptr, y(), n), OGEE_NULL_POINTER);
      check_refusal(subject.call(nullptr, x(), y(), n), OGEE_NULL_POINTER);
      check_refusal(subject.call(x(), x() + 1, y(), n), OGEE_OVERLAP);
      check_refusal(subject.call(x() + 1, x(), y(), n), OGEE_OVERLAP);
    });
  }
}

TEST_CASE_FIXTURE(Arrays, "arrays that only touch are accepted") {
  for_each_subject([&](const Subject& subject) {
    CHECK(call(subject, x(), y(), n) == OGEE_OK);
    CHECK(call(subject, y(), x(), n) == OGEE_OK);
  });
}

TEST_CASE_FIXTURE(Arrays, "a size that overflows is refused") {
  for_each_subject([&](const Subject& subject) {
    for (const std::size_t count : {SIZE_MAX, (SIZE_MAX / 4) + 1, (SIZE_MAX / 4) + 2}) {
      check_refusal(call(subject, x(), y(), count), OGEE_SIZE_OVERFLOW);
      check_refusal(call(subject, x(), x(), count), OGEE_SIZE_OVERFLOW);
    }
  });
}

TEST_CASE_FIXTURE(Arrays, "a parameter that breaks its rule is refused") {
  for (const catalogue::Function& function : catalogue::functions()) {
    for (const catalogue::Arguments& arguments : bad_arguments(function)) {
      for (const catalogue::Pass& pass : passes) {
        for_each_subject(function, arguments, pass, [&](const Subject& subject) {
          check_refusal(call(subject, x(), y(), n), OGEE_BAD_PARAMETER);
        });
      }
    }
  }
}

TEST_CASE_FIXTURE(Arrays, "an unknown tier is refused") {
  for_each_subject([&](Subject subject) {
    for (const unsigned tier : {3U, 256U, ~0U}) {
      subject.tier = ogee_accuracy{tier};
      check_refusal(call(subject, x(), y(), n), OGEE_UNKNOWN_ACCURACY);
    }
  });
}

TEST_CASE("a back end is chosen only if it runs here") {
  const std::vector<std::string> supported = catalogue::backends();
  CHECK(supported.back() == "scalar");
  std::string active = ogee_active_isa();
  for (const std::string name : {"avx512", "avx2", "neon", "scalar"}) {
    const bool runs = std::ranges::find(supported, name) != supported.end();
    CHECK(ogee_set_isa(name.c_str()) == (runs ? OGEE_OK : OGEE_UNSUPPORTED_ISA));
    active = runs ? name : active;
    for (const char* unknown : {"", "avx", "AVX2", "scalar2"}) {
      CHECK(ogee_set_isa(unknown) == OGEE_UNKNOWN_ISA);
    }
    CHECK(ogee_set_isa(nullptr) != OGEE_OK);
    CHECK(ogee_active_isa() == active);
  }
}

TEST_CASE("every status has a message of its own, and so has an unknown one") {
  std::set<std::string> messages{""};
  for (unsigned status = OGEE_OK; status <= OGEE_NOT_ELEMENTWISE; ++status) {
    CHECK(messages.insert(ogee_status_message(ogee_status{status})).second);
  }
  CHECK(messages.insert(ogee_status_message(ogee_status{~0U})).second);
}

}  // namespace
}  // namespace ogee::test
