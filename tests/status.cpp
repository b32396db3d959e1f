// Each kind of bad call gets its own status, and writes nothing.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <set>

#include "tests/support/subjects.hpp"

namespace ogee::test {
namespace {

constexpr std::size_t n = 40;

class Arrays {
 protected:
  // The i-th element in the subject's type. x starts at 0, and y at n.
  std::byte* at(const Subject& subject, std::size_t i) { return bytes_.data() + (i * subject.task.format().bytes); }

  void check_refusal(ogee_status status, ogee_status expected) const {
    CHECK(status == expected);
    CHECK((bytes_ == original_));
  }

 private:
  // No two neighbours are the same, so that even a copy shows.
  static std::vector<std::byte> original() {
    std::vector<std::byte> bytes(2 * n * sizeof(double));
    std::ranges::generate(bytes, [next = 0]() mutable { return static_cast<std::byte>(next++ % 251); });
    return bytes;
  }

  std::vector<std::byte> original_ = original();
  std::vector<std::byte> bytes_ = original_;
};

ogee_status call(const Subject& subject, const void* x, void* y, std::size_t count) {
  return subject.call(x, x, y, count);
}

TEST_CASE_FIXTURE(Arrays, "a null pointer is refused unless there is no work") {
  for_each_subject([&](const Subject& subject) {
    check_refusal(call(subject, nullptr, at(subject, n), 1), OGEE_NULL_POINTER);
    check_refusal(call(subject, at(subject, 0), nullptr, n), OGEE_NULL_POINTER);
    check_refusal(call(subject, nullptr, nullptr, n), OGEE_NULL_POINTER);
    CHECK(call(subject, nullptr, nullptr, 0) == OGEE_OK);
  });
}

TEST_CASE_FIXTURE(Arrays, "partial overlap is refused") {
  for_each_subject([&](const Subject& subject) {
    for (const std::size_t shift : {std::size_t{1}, n / 2, n - 1}) {
      check_refusal(call(subject, at(subject, 0), at(subject, shift), n), OGEE_OVERLAP);
      check_refusal(call(subject, at(subject, shift), at(subject, 0), n), OGEE_OVERLAP);
    }
  });
}

TEST_CASE_FIXTURE(Arrays, "x and dy are each checked") {
  for_each_subject([&](const Subject& subject) {
    if (subject.task.pass.backward) {
      check_refusal(subject.call(at(subject, 0), nullptr, at(subject, n), n), OGEE_NULL_POINTER);
      check_refusal(subject.call(nullptr, at(subject, 0), at(subject, n), n), OGEE_NULL_POINTER);
      check_refusal(subject.call(at(subject, 0), at(subject, 1), at(subject, n), n), OGEE_OVERLAP);
      check_refusal(subject.call(at(subject, 1), at(subject, 0), at(subject, n), n), OGEE_OVERLAP);
    }
  });
}

TEST_CASE_FIXTURE(Arrays, "arrays that only touch are accepted") {
  for_each_subject([&](const Subject& subject) {
    CHECK(call(subject, at(subject, 0), at(subject, n), n) == OGEE_OK);
    CHECK(call(subject, at(subject, n), at(subject, 0), n) == OGEE_OK);
  });
}

TEST_CASE_FIXTURE(Arrays, "a size that overflows is refused") {
  for_each_subject([&](const Subject& subject) {
    const std::size_t most = SIZE_MAX / subject.task.format().bytes;
    for (const std::size_t count : {SIZE_MAX, most + 1, most + 2}) {
      check_refusal(call(subject, at(subject, 0), at(subject, n), count), OGEE_SIZE_OVERFLOW);
      check_refusal(call(subject, at(subject, 0), at(subject, 0), count), OGEE_SIZE_OVERFLOW);
    }
  });
}

TEST_CASE_FIXTURE(Arrays, "a parameter that breaks its rule is refused") {
  for (const ogee_type type : catalogue::types) {
    for (const catalogue::Function& function : catalogue::functions()) {
      for (const Task& task : bad_tasks(function, type)) {
        for_each_subject(task, [&](const Subject& subject) {
          check_refusal(call(subject, at(subject, 0), at(subject, n), n), OGEE_BAD_PARAMETER);
        });
      }
    }
  }
}

TEST_CASE_FIXTURE(Arrays, "an unknown tier is refused") {
  for_each_subject([&](Subject subject) {
    for (const unsigned tier : {3U, 256U, ~0U}) {
      subject.tier = ogee_accuracy{tier};
      check_refusal(call(subject, at(subject, 0), at(subject, n), n), OGEE_UNKNOWN_ACCURACY);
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
