// What a pass along a row gathers. A reducer keeps Width running values, and a tile combines them.
#pragma once

#include <limits>

#include "kernels/loops/map.hpp"

namespace ogee::OGEE_BACKEND::rows {

constexpr size_t lanes = OneRegister::lanes;
constexpr float infinity = std::numeric_limits<float>::infinity();

// What the main loops take at once. Fewer registers leave exp's long chain exposed, even on AVX2.
using Stretch = Floats<4 * lanes>;

// Combines the halves of x until Lanes are left.
template <size_t Lanes, class Reducer, class T, size_t From>
Vec<T, Lanes> halve_to(const Vec<T, From>& x) {
  if constexpr (From == Lanes) {
    return x;
  } else {
    using Half = Vec<T, From / 2>;
    const auto combined = [&] { OGEE_EACH_REGISTER(Half, Reducer::combine(x.part[i], x.part[i + Half::registers])); };
    return halve_to<Lanes, Reducer>(combined());
  }
}

// May pass over a NaN.
template <size_t Width>
struct Max {
  Floats<Width> value = -infinity;

  static Register<float> combine(Register<float> a, Register<float> b) { return native::at_least(a, b); }

  template <size_t Lanes>
  void add(const Floats<Lanes>& x) {
    value = at_least(value, halve_to<Width, Max>(x));
  }
};

// A term meets at most two f32 roundings on its way to the f64 sum, whatever the row's length.
template <size_t Width>
struct Sum {
  Doubles<Width> value = -0.0;  // adding to which costs nothing

  template <class R>
  static R combine(R a, R b) {
    return a + b;
  }

  template <size_t Lanes>
  void add(const Floats<Lanes>& x) {
    static_assert(Lanes <= 4 * Width);
    add(widen(halve_to<Width, Sum>(x)));
  }

  template <size_t Lanes>
  void add(const Doubles<Lanes>& x) {
    value = value + halve_to<Width, Sum>(x);
  }
};

// A quicker sum of zeros and ones, which is exact if it stays below `limit`.
template <size_t Width>
struct Tally {
  static constexpr float limit = 0x1p24F;
  Floats<Width> value = -0.0F;

  static Register<float> combine(Register<float> a, Register<float> b) { return a + b; }

  template <size_t Lanes>
  void add(const Floats<Lanes>& x) {
    value = value + halve_to<Width, Tally>(x);
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
