// The parts of a gated function's result.
#pragma once

namespace ogee::reference::gated {

// A function's value and derivative at one point.
template <class R>
struct Point {
  R value;
  R slope;
};

// The result is activation.value factor.value.
template <class R>
struct Terms {
  Point<R> activation;  // of the gate
  Point<R> factor;      // of up
};

}  // namespace ogee::reference::gated
