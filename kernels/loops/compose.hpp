// An element-wise function with work before and after it, in the same loop.
#pragma once

#include "kernels/loops/map.hpp"

namespace ogee::OGEE_BACKEND {

// inputs... -> after(f(x), inputs...), where x = before(inputs...).
template <class Before, class F, class After>
auto compose(const Before& before, const F& f, const After& after) {
  return [=](const auto&... inputs) { return after(f(before(inputs...)), inputs...); };
}

// A function in two passes stays in two.
template <class Before, class First, class Second, class After>
auto compose(const Before& before, const TwoPasses<First, Second>& f, const After& after) {
  return TwoPasses{
      [=](const auto&... inputs) { return f.first(before(inputs...)); },
      [=](const auto& state, const auto&... inputs) { return after(f.second(state, before(inputs...)), inputs...); }};
}

}  // namespace ogee::OGEE_BACKEND
