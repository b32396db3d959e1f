// The reference for every row of functions.def. entry.hpp says what an entry has.
#pragma once

#include "tools/catalogue/catalogue.hpp"
#include "tools/reference/functions/core.hpp"
#include "tools/reference/functions/logistic.hpp"
#include "tools/reference/functions/normal.hpp"
#include "tools/reference/functions/piecewise.hpp"
#include "tools/reference/functions/smooth_sign.hpp"

namespace ogee::reference {

// Calls visitor with the function's entry, its members set to the arguments.
template <class Visitor>
void visit(const catalogue::Function& function, const catalogue::Arguments& arguments, Visitor visitor) {
  const float* next = arguments.data();
#define OGEE_NEXT(name, rule, usual) *next++,
#define OGEE_FUNCTION(row, ...)                                              \
  if (function.name == #row) {                                               \
    visitor(Definition<Name::row>{OGEE_PARAMETERS(OGEE_NEXT, __VA_ARGS__)}); \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_NEXT
}

}  // namespace ogee::reference
