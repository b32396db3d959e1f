// Calls from many threads at once, while the back end changes under them.
#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <functional>

#include "tests/support/samples.hpp"
#include "tests/support/threads.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::test {
namespace {

using Values = std::vector<float>;

// Whether a call's results are always among those allowed, while another thread goes round the back ends.
bool holds_while_switching(const std::function<Values()>& call, const std::vector<Values>& allowed) {
  constexpr std::size_t callers = 4;
  const std::vector<std::string> backends = catalogue::backends();
  std::atomic<bool> holds = true;
  on_threads(callers + 1, [&](std::size_t index) {
    for (std::size_t round = 0; round < 100; ++round) {
      if (index == callers) {
        catalogue::use_backend(backends[round % backends.size()]);
      } else if (std::ranges::none_of(allowed, [y = call()](const Values& good) { return same_bits(y, good); })) {
        holds.store(false, std::memory_order_relaxed);
      }
      std::this_thread::yield();
    }
  });
  return holds;
}

TEST_CASE("a direct call runs on one back end from start to finish") {
  const Values x = samples(3000);
  for (const auto function : {ogee_gelu_f32, ogee_mish_f32}) {
    for (const ogee_accuracy tier : catalogue::all_tiers) {
      const auto call = [&] {
        Values y(x.size());
        return function(x.data(), y.data(), x.size(), tier) == OGEE_OK ? y : Values{};
      };
      std::vector<Values> allowed;
      for (const std::string& backend : catalogue::backends()) {
        catalogue::use_backend(backend);
        REQUIRE(allowed.emplace_back(call()).size() == x.size());
      }
      CHECK(holds_while_switching(call, allowed));
    }
  }
}

TEST_CASE("threads share a plan, which keeps its back end") {
  constexpr std::size_t cols = 5;
  const Values x = samples(1000);
  for (const char* name : {"gelu", "softmax", "dropout"}) {
    const ogee_request request{name, OGEE_BF16, OGEE_F32, OGEE_FORWARD, OGEE_FAST, nullptr, 0};
    ogee_plan plan;
    REQUIRE(ogee_resolve(&request, &plan) == OGEE_OK);
    const auto call = [&] {
      Values y(x.size());
      const ogee_operands operands{
          x.size() / cols, cols, {x.data(), 2 * cols}, {}, {}, nullptr, nullptr, {y.data(), 0}, {}, 1, 0};
      return ogee_run(&plan, &operands, nullptr) == OGEE_OK ? y : Values{};
    };
    const Values first = call();
    REQUIRE(first.size() == x.size());
    CHECK_MESSAGE(holds_while_switching(call, {first}), std::string(name));
  }
}

}  // namespace
}  // namespace ogee::test
