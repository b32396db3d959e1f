// The reference for a row of functions.def, over a real type R: double, long double or Real. It shares
// nothing with the kernels. An entry has:
//
//   members    the row's parameters, in order
//   textbook   the plain formula; the tests evaluate it in MPFR, with very many bits, to check value
//   value      the same, free of cancellation and right at infinities; x is never NaN
//   slope      f'(x) likewise; the tests check it against differences of the textbook formula
//   near_root  optional: where the derivative cancels on its way through zero
//   course     where the function rises and falls, unless it never falls
//   promises   optional: what holds besides the tier's bound
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "tools/reference/math.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::reference {

enum class Name : std::uint8_t {
#define OGEE_FUNCTION(name, ...) name,
#include "ogee/functions.def"
#undef OGEE_FUNCTION
};

template <Name, class R>
struct Definition;

}  // namespace ogee::reference
