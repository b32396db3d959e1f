// Products of an activation and other factors, over the whole domain.
//
// f32 lanes fail in two ways: an activation that has underflowed may meet a huge factor, and 0 may meet an
// infinity. One quick test finds the vectors that may hold such a lane. Those go to f64 lanes out of line,
// where each lane chooses its result by its own values, so neighbours never matter.
#pragma once

#include <cfloat>

#include "kernels/loops/map.hpp"
#include "kernels/math/far.hpp"

namespace ogee::OGEE_BACKEND {

// Smaller activations have lost bits to underflow, or nearly.
constexpr float least_activation = 0x1p-124F;

template <class V>
OneRegister sum_of_registers(const V& x) {
  OneRegister sum;
  sum.part[0] = fold(x, [](const auto& a, const auto& b) { return a + b; });
  return sum;
}

// False if a lane is infinite or NaN, and at times if it is merely huge.
template <class V>
bool all_finite(const V& x) {
  return !any_beyond(sum_of_registers(x), FLT_MAX);
}

// True if |x| < limit in some lane. It compares bits, so that a NaN hides nothing.
template <class V>
bool any_below(const V& x, float limit) {
  const auto least = fold(abs(x).bits(), [](const auto& a, const auto& b) { return native::min(a, b); });
  return native::any(native::reinterpret<Register<float>>(least) < Register<float>(limit));
}

// a b, where an exact 0 outweighs an infinity: the limit as that factor grows.
template <class W>
W limit_of_product(const W& a, const W& b) {
  return select(b == 0, clamped(a, -1, 1), a) * select(a == 0, clamped(b, -1, 1), b);
}

inline OneRegister::Test not_finite(const OneRegister& x) { return !(abs(x) <= FLT_MAX); }

// `kept`, but in the wrong lanes exact(), which is in f64.
template <class Exact>
OneRegister mended(const OneRegister& kept, const OneRegister::Test& wrong, const Exact& exact) {
  return any(wrong) ? select(wrong, narrow(exact()), kept) : kept;
}

// Applies `mend` to each register of the vectors in turn.
template <class Mend, class V, class... Others>
V by_register(const Mend& mend, const V& first, const Others&... others) {
  const auto one = [](const V& v, size_t i) {
    OneRegister result;
    result.part[0] = v.part[i];
    return result;
  };
  OGEE_EACH_REGISTER(V, mend(one(first, i), one(others, i)...).part[0]);
}

}  // namespace ogee::OGEE_BACKEND
