// What a pass along a row gathers. A reducer keeps a running value for each lane of a V, and a tile combines them.
#pragma once

#include "kernels/rows/lanes.hpp"

namespace ogee::OGEE_BACKEND::rows {

// Combines the halves of x until Lanes are left.
template <size_t Lanes, class Reducer, class T, size_t From>
Vec<T, Lanes> halve_to(const Vec<T, From>& x) {
  if constexpr (From == Lanes) {
    return x;
  } else {
    return halve_to<Lanes, Reducer>(Reducer::combine(side<0>(x), side<1>(x)));
  }
}

// May pass over a NaN.
template <class V>
struct Max {
  V value = -infinity;

  template <class W>
  static W combine(const W& a, const W& b) {
    using native::at_least;
    return at_least(a, b);
  }

  template <class W>
  void add(const W& x) {
    value = at_least(value, halve_to<V::lanes, Max>(x));
  }
};

struct Addition {
  template <class W>
  static W combine(const W& a, const W& b) {
    return a + b;
  }
};

// A term meets at most two f32 roundings on its way to the f64 sum, whatever the row's length.
template <class V>
struct Sum : Addition {
  Doubles<V::lanes> value = -0.0;  // adding to which costs nothing

  template <size_t Lanes>
  void add(const Floats<Lanes>& x) {
    static_assert(Lanes <= 4 * V::lanes);
    add(widen(halve_to<V::lanes, Sum>(x)));
  }

  template <size_t Lanes>
  void add(const Doubles<Lanes>& x) {
    value = value + halve_to<V::lanes, Sum>(x);
  }
};

// In f64 each addition's rounding error is kept.
template <size_t Width>
struct Sum<Doubles<Width>> : Addition {
  Twofold<Doubles<Width>> value{0.0, 0.0};

  template <size_t Lanes>
  void add(const Doubles<Lanes>& x) {
    add(widen(x));
  }
  void add(const Twofold<Doubles<Width>>& x) { value = value + x; }
  void add(const Twofold<Doubles<2 * Width>>& x) { add(side<0>(x) + side<1>(x)); }
};

// A quicker sum of zeros and ones, which in f32 is exact if it stays below `tally_limit`.
constexpr float tally_limit = 0x1p24F;

template <class V>
struct Tally : Addition {
  V value = -0.0F;

  template <class W>
  void add(const W& x) {
    value = value + halve_to<V::lanes, Tally>(x);
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
