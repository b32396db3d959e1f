// The first call chooses the back end. So this is a program of its own, which calls the library only
// in forked children.
#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "tests/support/child.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"
#include "tests/support/threads.hpp"
#include "tools/catalogue/text.hpp"

namespace ogee::test {
namespace {

// Makes first calls from many threads at once, then prints the active back end. Fails if any of
// their results differs from that of a later call.
int race() {
  constexpr std::size_t thread_count = 16;
  const std::vector<float> x = special_values();
  const auto run = [&](std::size_t i) {
    const catalogue::Function& function = catalogue::functions()[i / 2 % catalogue::functions().size()];
    return Subject{&function, function.usual(), OGEE_STANDARD}.run(x);
  };
  std::vector<std::vector<float>> results(thread_count);
  on_threads(thread_count, [&](std::size_t i) { results[i] = run(i); });
  int wrong = 0;
  for (std::size_t i = 0; i < thread_count; ++i) {
    wrong += same_bits(results[i], run(i)) ? 0 : 1;
  }
  std::fputs(ogee_active_isa(), stdout);
  return wrong;
}

// Calls, forks while another thread is in the midst of calls, and calls again on both sides. Fails on other bits.
int fork_among_calls() {
  const std::vector<float> x = samples(10'000);
  const auto run = [&](std::vector<float>& y) { return ogee_gelu_f32(x.data(), y.data(), x.size(), OGEE_STRICT); };
  std::vector<float> expected(x.size());
  std::atomic<int> wrong = run(expected);
  std::atomic<bool> forking = true;
  // Made beforehand, as a sanitizer's allocator may be locked at the moment of a fork.
  std::vector results(2, std::vector<float>(x.size()));
  on_threads(results.size(), [&](std::size_t i) {
    const auto fails = [&] {
      std::ranges::fill(results[i], 0);
      return run(results[i]) == OGEE_OK && same_bits(results[i], expected) ? 0 : 1;
    };
    for (int round = 0; i == 0 ? round < 10 : forking.load(); ++round) {
      wrong += fails() + (i == 0 && in_child(fails).status != 0 ? 1 : 0);
    }
    forking = false;
  });
  return wrong == 0 ? 0 : 1;
}

Outcome with_variable(const char* value, int (*body)()) {
  return in_child([&] {
    value == nullptr ? unsetenv("OGEE_ISA") : setenv("OGEE_ISA", value, 1);
    return body();
  });
}

std::vector<std::string> supported() {
  const Outcome list = with_variable(nullptr, [] {
    for (const std::string& backend : catalogue::backends()) {
      std::puts(backend.c_str());
    }
    return 0;
  });
  REQUIRE(list.out.ends_with("scalar\n"));
  return catalogue::split(list.out, '\n');
}

void check_choice(const char* value, const std::string& expected, int complaints) {
  const Outcome outcome = with_variable(value, race);
  INFO("standard error: ", outcome.err);
  CHECK(outcome.status == 0);
  CHECK(outcome.out == expected);
  CHECK(std::ranges::count(outcome.err, '\n') == complaints);
  CHECK((complaints == 0 ? outcome.err.empty() : outcome.err.find("OGEE_ISA") != std::string::npos));
}

TEST_CASE("racing first calls choose the best back end, in silence") {
  const std::string best = supported().front();
  for (int round = 0; round < 20; ++round) {
    check_choice(nullptr, best, 0);
  }
}

TEST_CASE("OGEE_ISA chooses a back end that runs here; any other value gets one line and the best") {
  const std::vector<std::string> backends = supported();
  for (const std::string name : {"scalar", "avx2", "avx512", "neon", "mmx", "%s%d", "two\nlines"}) {
    CAPTURE(name);
    const bool runs = std::ranges::find(backends, name) != backends.end();
    check_choice(name.c_str(), runs ? name : backends.front(), runs ? 0 : 1);
  }
}

TEST_CASE("a choice made before the first call outranks OGEE_ISA") {
  const Outcome outcome =
      with_variable(supported().front().c_str(), [] { return ogee_set_isa("scalar") == OGEE_OK ? race() : 1; });
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "scalar");
}

TEST_CASE("a forked process carries on where its parent was") {
  const Outcome outcome = with_variable(nullptr, fork_among_calls);
  INFO("standard error: ", outcome.err);
  CHECK(outcome.status == 0);
}

}  // namespace
}  // namespace ogee::test
