// What lets one formula serve every grade of number (kernels/math/precise.hpp).
//
// The rough grade has nothing behind it, so it keeps itself in range. Whatever decays stops falling near 1e-261, which
// vanishes beside any few floats yet survives the least of them, and is exactly 0 only at an infinite argument. So an
// infinite factor never meets a 0 that is merely an underflow.
#pragma once

#include <limits>

#include "kernels/math/precise.hpp"

namespace ogee::OGEE_BACKEND {

// What bare lanes lack of Precise's interface.
template <size_t Lanes>
Doubles<Lanes> lead(const Doubles<Lanes>& x) {
  return x;
}

template <size_t Lanes>
Doubles<Lanes> binade(const Doubles<Lanes>& x) {
  return index_of_binade(x);
}

template <size_t Lanes>
Doubles<Lanes> reduced(const Doubles<Lanes>& x, const Doubles<Lanes>& n, const tables::Constant& step) {
  return fma(n, -step.high, x);
}

template <size_t Lanes, size_t Count, size_t Twofold>
Doubles<Lanes> polynomial(const tables::Series<Count, Twofold>& series, const Doubles<Lanes>& x) {
  return polynomial(series.high, x);
}

namespace wide {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

template <class W>
constexpr bool is_rough = grade<W> == Grade::rough;

// Of one table for each grade, the last of which may serve the rest, W's.
template <class W, size_t Index = static_cast<size_t>(grade<W>), class First, class... Others>
constexpr const auto& graded(const First& first, const Others&... others) {
  if constexpr (Index == 0 || sizeof...(Others) == 0) {
    return first;
  } else {
    return graded<W, Index - 1>(others...);
  }
}

// `multiple` is a power of two.
template <class W>
W constant(const tables::Constant& c, double multiple = 1) {
  if constexpr (is_rough<W>) {
    return c.high * multiple;
  } else {
    return tables::Constant{c.high * multiple, c.low * multiple};
  }
}

template <class W, class V>
W two_to(const V& index) {
  if constexpr (is_rough<W>) {
    return two_to_index(index);
  } else {
    return W::two_to(index);
  }
}

// x, but in the rough grade no larger than the limit.
template <class W>
W held(const W& x, double limit) {
  return is_rough<W> ? clamped(x, -limit, limit) : x;
}

// An infinity becomes 2^200: still huge times any parameter, and safe to multiply by 0 or to cube.
template <class W>
W finite(const W& x) {
  return held(x, 0x1p200);
}

// k x, which is 0 for k = 0 even where x is infinite.
template <class W>
W product(double k, const W& x) {
  return finite(x) * k;
}

// An exponent, stopped early enough that its e^-|z| times two tiny parameters is still not 0.
template <class W>
W bounded(const W& z) {
  return held(z, 500);
}

// The same for the power itself.
template <class W>
W never_vanishing(const W& size) {
  return is_rough<W> ? at_least(size, 0x1p-700) : size;
}

template <class W>
W times_power_of_two(const W& x, const std::type_identity_t<W>& power) {
  return x * power;
}

// exponent(x), for an exponential that would magnify its rounding. Plain borrows Twofold for it.
template <class W, class F>
W exactly(const W& x, const F& exponent) {
  if constexpr (grade<W> == Grade::plain) {
    const auto z = exponent(Twofold<typename W::Lanes>(x.high));
    return {z.high, z.low, z.has_low};
  } else {
    return exponent(x);
  }
}

// f(x), for a result that needs no second double. Twofold borrows Plain for it.
template <class W, class F>
W plainly(const W& x, const F& f) {
  if constexpr (grade<W> == Grade::twofold) {
    return W(f(Plain<typename W::Lanes>(x.rounded())).high);
  } else {
    return f(x);
  }
}

// `usual`, but in Extended series() where x is tiny. A correct rounding can turn on a second-order term that the usual
// formula loses.
template <class W, class Series>
W unless_tiny(const W& x, const W& usual, const Series& series) {
  if constexpr (grade<W> == Grade::extended) {
    return select(abs(x) < 0x1p-30, series(), usual);
  } else {
    return usual;
  }
}

}  // namespace wide
}  // namespace ogee::OGEE_BACKEND
