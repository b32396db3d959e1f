#include "tools/reference/reference.hpp"

#include <algorithm>

#include "tools/reference/definitions.hpp"

namespace ogee::reference {

Promises promises(const catalogue::Function& function) {
  Promises found;
  visit(function, function.usual(), [&]<class Entry>(Entry) {
    if constexpr (requires { Entry::promises; }) {
      found = Entry::promises;
    }
  });
  return found;
}

Interval near_root(const catalogue::Function& function, const catalogue::Arguments& arguments) {
  Interval found;
  visit(function, arguments, [&](auto entry) {
    if constexpr (requires { entry.near_root(); }) {
      found = entry.near_root();
    }
  });
  return found;
}

void evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, std::span<const float> x,
              std::span<double> exact, std::span<const float> dy) {
  visit(function, arguments, [&](auto entry) {
    if (dy.empty()) {
      std::ranges::transform(x, exact.begin(), [entry](double v) { return std::isnan(v) ? v : entry.value(v); });
    } else {
      std::ranges::transform(x, dy, exact.begin(),
                             [entry](double v, double factor) { return std::isnan(v) ? v : factor * entry.slope(v); });
    }
  });
}

double evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, float x,
                std::optional<float> dy) {
  double exact = 0;
  evaluate(function, arguments, {&x, 1}, {&exact, 1}, dy ? std::span(&*dy, 1) : std::span<float>());
  return exact;
}

}  // namespace ogee::reference
