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

void evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, std::span<const float> x,
              std::span<double> exact) {
  visit(function, arguments, [&](auto entry) {
    std::ranges::transform(x, exact.begin(), [entry](double v) { return std::isnan(v) ? v : entry.value(v); });
  });
}

double evaluate(const catalogue::Function& function, const catalogue::Arguments& arguments, float x) {
  double exact = 0;
  evaluate(function, arguments, {&x, 1}, {&exact, 1});
  return exact;
}

}  // namespace ogee::reference
