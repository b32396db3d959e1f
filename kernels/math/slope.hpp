// dy f'(x) for the two shapes of derivative that the core functions have.
#pragma once

#include "kernels/math/exp.hpp"
#include "kernels/math/far.hpp"
#include "kernels/math/wide_lanes.hpp"

namespace ogee::OGEE_BACKEND {

// f(|x|) from either kind of table, and the |x| up to which that is more than the table's limit value.
template <class V, size_t Size, size_t Degree>
V even_piecewise(const tables::Piecewise<Size, Degree>& table, const V& x) {
  return piecewise(table, at_most(abs(x), table.grid.limit));
}

template <class V, size_t Rows>
V even_piecewise(const tables::Cubics<Rows>& table, const V& x) {
  return unless_nan(x, Row<V>::of(table, x).value(table));
}

template <size_t Size, size_t Degree>
constexpr float reach(const tables::Piecewise<Size, Degree>& table) {
  return table.grid.limit;
}

template <size_t Rows>
constexpr float reach(const tables::Cubics<Rows>& table) {
  return table.width * (Rows - 2);
}

// The derivative of x F(x) for a symmetric F is g(-x) below 0 and 1 - g(x) above. The table holds g.
template <class V, class Table>
V step_backward_fast(const Table& g, const V& x, const V& dy) {
  const V lower = even_piecewise(g, x);
  return dy * select(x < 0, lower, 1 - lower);
}

// g comes straight from a table, as its formula cancels around the root. That leaves under 3 ULP with the
// product. The far negative tail goes to the function's slope in f64 lanes.
template <class F, class V, class Table>
V step_backward(const F& function, const Table& g, const V& x, const V& dy) {
  return unless_beyond(reach(g), at_most(x, 0), step_backward_fast(g, x, dy),
                       [&] { return wide::backward(function, x, dy); });
}

// height s'(rate x) = 1 / (E + 2/height + 1 / (height^2 E)) with E = e^|rate x| / height, for a height that is
// a power of two. Nothing cancels: under 4 ULP with the quotient.
template <class F, class V>
V bell_backward(const F& function, float rate, float height, const V& x, const V& dy) {
  const auto [n, rest] = split_exp(abs(x), rate, 1 / height);
  const V p = power(n);
  const V lesser = 1 / (height * height) / (p * rest) + 2 / height;
  return unless_beyond(86 / rate, x, dy / fma(p, rest, lesser), [&] { return wide::backward(function, x, dy); });
}

}  // namespace ogee::OGEE_BACKEND
