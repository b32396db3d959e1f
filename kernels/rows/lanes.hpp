// The numbers that row formulas compute in, f32 or f64 lanes and one kind wider, and moves among their lanes.
#pragma once

#include <limits>

#include "kernels/loops/map.hpp"
#include "kernels/math/precise.hpp"

namespace ogee::OGEE_BACKEND::rows {

constexpr size_t lanes = OneRegister::lanes;
constexpr float infinity = std::numeric_limits<float>::infinity();

template <class Real>
constexpr bool is_f64 = std::is_same_v<Real, double>;

template <class Real>
constexpr auto lane_numbers = [] {
  std::array<Real, 4 * register_lanes<Real>> numbers{};
  for (size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = static_cast<Real>(i);
  }
  return numbers;
}();

// v, with the filler from lane `count` on.
template <class V>
V first_lanes_of(const V& v, size_t count, typename V::Element filler) {
  const auto& numbers = lane_numbers<typename V::Element>;
  const auto inside = V::load(numbers.data()) < numbers[count];
  return filler == 0 ? where(inside, v) : select(inside, v, filler);
}

// As f64 is to f32, so Twofold is to f64.
template <size_t Lanes>
Twofold<Doubles<Lanes>> widen(const Doubles<Lanes>& x) {
  return Twofold<Doubles<Lanes>>(x);
}

// The low part of an infinity is NaN.
template <class V>
V narrow(const Twofold<V>& x) {
  return select(abs(x.low) < infinity, x.rounded(), x.high);
}

// The lower or upper half of x. Within one register, every lane gets the lower or upper of its pair, Step apart.
template <size_t Side, size_t Step = 0, class T, size_t Lanes>
auto side(const Vec<T, Lanes>& x) {
  if constexpr (Lanes > register_lanes<T>) {
    using Half = Vec<T, Lanes / 2>;
    OGEE_EACH_REGISTER(Half, x.part[Side * Half::registers + i]);
  } else {
    using Same = Vec<T, Lanes>;
    OGEE_EACH_REGISTER(Same, native::exchange<Step>(x.part[i], x.part[i])[Side]);
  }
}

template <size_t Side, size_t Step = 0, class V>
auto side(const Twofold<V>& x) {
  const auto high = side<Side, Step>(x.high);
  return Twofold<std::remove_const_t<decltype(high)>>(high, side<Side, Step>(x.low), x.has_low);
}

// As many copies of x as fill Lanes.
template <size_t Lanes, class T, size_t From>
Vec<T, Lanes> repeated(const Vec<T, From>& x) {
  using V = Vec<T, Lanes>;
  OGEE_EACH_REGISTER(V, x.part[i % Vec<T, From>::registers]);
}

template <size_t Lanes, class V>
Twofold<Doubles<Lanes>> repeated(const Twofold<V>& x) {
  return {repeated<Lanes>(x.high), repeated<Lanes>(x.low)};
}

// Every lane of the result is all of x's lanes, combined.
template <size_t Lanes, class Reducer, size_t Step = Lanes / 2, class W>
auto across(const W& x) {
  if constexpr (Step == 0) {
    return repeated<Lanes>(x);
  } else {
    return across<Lanes, Reducer, Step / 2>(Reducer::combine(side<0, Step>(x), side<1, Step>(x)));
  }
}

}  // namespace ogee::OGEE_BACKEND::rows
