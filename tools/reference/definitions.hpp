// The reference for every row of functions.def. entry.hpp says what an entry has.
#pragma once

#include "tools/catalogue/task.hpp"
#include "tools/reference/functions/core.hpp"
#include "tools/reference/functions/logistic.hpp"
#include "tools/reference/functions/normal.hpp"
#include "tools/reference/functions/piecewise.hpp"
#include "tools/reference/functions/smooth_sign.hpp"

namespace ogee::reference {

// Calls visitor with the function's entry, its members set to the parameters.
template <class R, class Visitor>
void visit(const catalogue::Task& task, Visitor visitor) {
  const double* next = task.parameters.data();
#define OGEE_NEXT(name, rule, usual) *next++,
#define OGEE_FUNCTION(row, ...)                                                 \
  if (task.function->name == #row) {                                            \
    visitor(Definition<Name::row, R>{OGEE_PARAMETERS(OGEE_NEXT, __VA_ARGS__)}); \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_NEXT
}

// f(x), or dy f'(x) going backward.
template <class R>
R result(const auto& entry, bool backward, double x, double dy) {
  if (std::isnan(x)) {
    return x;
  }
  return backward ? dy * entry.slope(x) : entry.value(x);
}

}  // namespace ogee::reference
