// The reference for a row of functions.def. It shares nothing with the kernels. An entry has:
//
//   members    the row's parameters, in order
//   textbook   the plain formula over any real type; the tests evaluate it in MPFR to check value
//   value      the same in double, free of cancellation and right at infinities; x is never NaN
//   slope      f'(x) likewise; the tests check it against differences of the textbook formula
//   near_root  optional: where the derivative cancels on its way through zero
//   promises   optional: what holds besides the tier's bound
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "tools/reference/math.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::reference {

enum class Name : std::uint8_t {
#define OGEE_FUNCTION(name, ...) name,
#include "ogee/functions.def"
#undef OGEE_FUNCTION
};

template <Name>
struct Definition;

}  // namespace ogee::reference
