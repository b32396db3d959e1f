#include "tools/reference/reference.hpp"

#include <algorithm>
#include <array>

#include "tools/reference/definitions.hpp"

namespace ogee::reference {
namespace {

// With the range that the task's parameters need.
void visit_in_range(const catalogue::Task& task, auto visitor) {
  task.type == OGEE_F64 ? visit<long double>(task, visitor) : visit<double>(task, visitor);
}

template <class R>
void evaluate_as(const catalogue::Task& task, catalogue::View x, catalogue::View dy, std::span<R> exact) {
  constexpr std::size_t chunk = 256;
  const bool backward = task.pass.backward;
  visit<R>(task, [&](auto entry) {
    std::array<double, chunk> inputs;
    std::array<double, chunk> factors{};
    for (std::size_t at = 0; at < x.size(); at += chunk) {
      const std::size_t n = std::min(chunk, x.size() - at);
      x.part(at, n).widen(inputs.data());
      if (backward) {
        dy.part(at, n).widen(factors.data());
      }
      for (std::size_t i = 0; i < n; ++i) {
        exact[at + i] = result<R>(entry, backward, inputs[i], factors[i]);
      }
    }
  });
}

}  // namespace

Promises promises(const catalogue::Function& function) {
  Promises found;
  visit<double>({function, OGEE_F32}, [&]<class Entry>(Entry) {
    if constexpr (requires { Entry::promises; }) {
      found = Entry::promises;
    }
  });
  return found;
}

Interval near_root(const catalogue::Task& task) {
  Interval found;
  visit_in_range(task, [&](auto entry) {
    if constexpr (requires { entry.near_root(); }) {
      found = entry.near_root();
    }
  });
  return found;
}

Course course(const catalogue::Task& task) {
  Course found = rising;
  visit_in_range(task, [&](auto entry) {
    if constexpr (requires { entry.course(); }) {
      found = entry.course();
    }
  });
  return found;
}

void evaluate(const catalogue::Task& task, catalogue::View x, catalogue::View dy, std::span<double> exact) {
  evaluate_as(task, x, dy, exact);
}

void evaluate(const catalogue::Task& task, catalogue::View x, catalogue::View dy, std::span<long double> exact) {
  evaluate_as(task, x, dy, exact);
}

double evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, float x,
                std::optional<float> dy) {
  double exact = 0;
  evaluate(function, arguments, {&x, 1}, {&exact, 1}, dy ? std::span(&*dy, 1) : std::span<float>());
  return exact;
}

}  // namespace ogee::reference
