// The vector type that all kernels are written in, over the SIMD header of the back end being compiled.
//
// A Vec spans several registers and applies each operation to all of them in turn. That interleaves
// independent chains of instructions, which keeps the ports busy, and lets one test cover them all.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "kernels/simd/optional.hpp"
#include OGEE_SIMD_HEADER

namespace ogee::OGEE_BACKEND {

using native::Register;
using std::size_t;

template <class T>
constexpr size_t register_lanes = sizeof(Register<T>) / sizeof(T);

// The body of a function that returns a Result whose i-th register is the expression.
#define OGEE_EACH_REGISTER(Result, ...)                                                                     \
  Result result;                                                                                            \
  _Pragma("GCC unroll 16") for (size_t i = 0; i < Result::registers; ++i) { result.part[i] = __VA_ARGS__; } \
  return result

// The registers of a Vec or a Mask, combined into one.
template <class V, class Combine>
auto fold(const V& x, const Combine& combine) {
  auto result = x.part[0];
#pragma GCC unroll 16
  for (size_t i = 1; i < V::registers; ++i) {
    result = combine(result, x.part[i]);
  }
  return result;
}

template <class T, size_t Lanes>
struct Mask {
  static constexpr size_t registers = Lanes / register_lanes<T>;
  mutable decltype(Register<T>{} < Register<T>{}) part[registers];

  friend Mask operator&(const Mask& a, const Mask& b) { OGEE_EACH_REGISTER(Mask, a.part[i] && b.part[i]); }
  friend Mask operator|(const Mask& a, const Mask& b) { OGEE_EACH_REGISTER(Mask, a.part[i] || b.part[i]); }
  friend Mask operator!(const Mask& a) { OGEE_EACH_REGISTER(Mask, !a.part[i]); }

  friend bool any(const Mask& mask) {
    return native::any(fold(mask, [](const auto& a, const auto& b) { return a || b; }));
  }
};

template <class T, size_t Lanes>
struct Vec {
  using Element = T;
  using Bits = Vec<std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>, Lanes>;
  using Test = Mask<T, Lanes>;
  static constexpr size_t lanes = Lanes;
  static constexpr size_t registers = Lanes / register_lanes<T>;
  // Nothing changes it through a const Vec. Without `mutable`, g++ 12 keeps const locals in memory.
  mutable Register<T> part[registers];

  Vec() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): constants read as they do in the formulas.
  Vec(T value) : Vec(broadcast(value)) {}

  static Vec broadcast(T value) { OGEE_EACH_REGISTER(Vec, Register<T>(value)); }
  static Vec rounded(double value) { return broadcast(static_cast<T>(value)); }
  static Vec load(const T* from) { OGEE_EACH_REGISTER(Vec, native::load<Register<T>>(from + i * register_lanes<T>)); }
  static Vec from_bits(const Bits& bits) { OGEE_EACH_REGISTER(Vec, native::reinterpret<Register<T>>(bits.part[i])); }
  [[nodiscard]] Bits bits() const {
    OGEE_EACH_REGISTER(Bits, native::reinterpret<Register<typename Bits::Element>>(part[i]));
  }

  void store(T* to) const {
#pragma GCC unroll 16
    for (size_t i = 0; i < registers; ++i) {
      native::store(to + i * register_lanes<T>, part[i]);
    }
  }

  void stream(T* to) const {
#pragma GCC unroll 16
    for (size_t i = 0; i < registers; ++i) {
      native::stream(to + i * register_lanes<T>, part[i]);
    }
  }

  friend Vec operator-(const Vec& a) { OGEE_EACH_REGISTER(Vec, native::negate(a.part[i])); }
  friend Vec operator+(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Vec, a.part[i] + b.part[i]); }
  friend Vec operator-(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Vec, a.part[i] - b.part[i]); }
  friend Vec operator*(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Vec, a.part[i] * b.part[i]); }
  friend Vec operator/(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Vec, native::divide(a.part[i], b.part[i])); }
  friend Vec operator&(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Vec, a.part[i] & b.part[i]); }
  friend Vec operator|(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Vec, a.part[i] | b.part[i]); }
  friend Vec operator^(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Vec, a.part[i] ^ b.part[i]); }
  friend Vec operator<<(const Vec& a, int count) { OGEE_EACH_REGISTER(Vec, a.part[i] << count); }
  friend Vec operator>>(const Vec& a, int count) { OGEE_EACH_REGISTER(Vec, a.part[i] >> count); }
  friend Test operator<(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Test, a.part[i] < b.part[i]); }
  friend Test operator<=(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Test, a.part[i] <= b.part[i]); }
  friend Test operator>(const Vec& a, const Vec& b) { return b < a; }
  friend Test operator>=(const Vec& a, const Vec& b) { return b <= a; }
  friend Test operator==(const Vec& a, const Vec& b) { OGEE_EACH_REGISTER(Test, a.part[i] == b.part[i]); }

  friend Vec fma(const Vec& a, const Vec& b, const Vec& c) {
    OGEE_EACH_REGISTER(Vec, native::fma(a.part[i], b.part[i], c.part[i]));
  }
  // The portable back end's fma may round twice in f64. This never does.
  friend Vec fused(const Vec& a, const Vec& b, const Vec& c) {
    OGEE_EACH_REGISTER(Vec, native::fused(a.part[i], b.part[i], c.part[i]));
  }
  friend Vec select(const Test& mask, const Vec& yes, const Vec& no) {
    OGEE_EACH_REGISTER(Vec, native::select(mask.part[i], yes.part[i], no.part[i]));
  }
  friend Vec where(const Test& mask, const Vec& x) { OGEE_EACH_REGISTER(Vec, native::where(mask.part[i], x.part[i])); }
  friend Vec unless(const Test& mask, const Vec& x) {
    OGEE_EACH_REGISTER(Vec, native::unless(mask.part[i], x.part[i]));
  }
  friend Vec abs(const Vec& x) { OGEE_EACH_REGISTER(Vec, native::abs(x.part[i])); }
  friend Vec sqrt(const Vec& x) { OGEE_EACH_REGISTER(Vec, native::sqrt(x.part[i])); }

  // All three keep a NaN in x.
  friend Vec at_least(const Vec& x, const Vec& lo) { OGEE_EACH_REGISTER(Vec, native::at_least(x.part[i], lo.part[i])); }
  friend Vec at_most(const Vec& x, const Vec& hi) { OGEE_EACH_REGISTER(Vec, native::at_most(x.part[i], hi.part[i])); }
  friend Vec clamped(const Vec& x, const Vec& lo, const Vec& hi) { return at_most(at_least(x, lo), hi); }
};

template <size_t Lanes>
using Floats = Vec<float, Lanes>;
template <size_t Lanes>
using Doubles = Vec<double, Lanes>;

// For a branch on a parameter inside a loop. Comparing bits keeps the test off the vector ports.
inline bool is(double parameter, double value) {
  return __builtin_bit_cast(std::uint64_t, parameter) == __builtin_bit_cast(std::uint64_t, value);
}

template <class V>
auto is_number(const V& x) {
  return x == x;  // NOLINT(misc-redundant-expression)
}

// a b, for products that may underflow: Zen's multiply stalls on those, and its fused multiply-add does not.
template <class V>
V tiny_product(const V& a, const V& b) {
  return fma(a, b, -0.0F);
}

// `magnitude`, whose sign bit is clear, with the sign of x.
template <class V>
V with_sign_of(const V& x, const V& magnitude) {
  return V::from_bits(magnitude.bits() | (x.bits() & V(-0.0F).bits()));
}

// x 2^floor(exponent) and x - floor(x), for back ends with has_scale.
template <class V>
V scaled(const V& x, const V& exponent) {
  OGEE_EACH_REGISTER(V, native::scale(x.part[i], exponent.part[i]));
}

template <class V>
V fractional(const V& x) {
  OGEE_EACH_REGISTER(V, native::fraction(x.part[i]));
}

// x minus the nearest multiple of 1/2, likewise.
template <class V>
V past_nearest_half(const V& x) {
  OGEE_EACH_REGISTER(V, native::past_half(x.part[i]));
}

// min(|x|, limit). A NaN may come out as the limit, and does wherever there is `gather`.
template <class V>
V abs_up_to(const V& x, float limit) {
  if constexpr (native::has_range) {
    OGEE_EACH_REGISTER(V, native::least_magnitude(x.part[i], V(limit).part[i]));
  } else {
    const auto magnitude = abs(x).bits();
    const auto bound = V(limit).bits();
    OGEE_EACH_REGISTER(V, native::reinterpret<Register<float>>(native::min(magnitude.part[i], bound.part[i])));
  }
}

// f(x), two registers at a time, for an f whose tables leave no room for more.
template <class V, class F>
V in_pairs(const V& x, const F& f) {
  if constexpr (V::registers <= 2) {
    return f(x);
  } else {
    V result;
#pragma GCC unroll 16
    for (size_t i = 0; i < V::registers; i += 2) {
      Floats<2 * register_lanes<float>> pair;
      pair.part[0] = x.part[i];
      pair.part[1] = x.part[i + 1];
      pair = f(pair);
      result.part[i] = pair.part[0];
      result.part[i + 1] = pair.part[1];
    }
    return result;
  }
}

template <size_t Lanes>
Doubles<Lanes> widen(const Floats<Lanes>& x) {
  Doubles<Lanes> result;
#pragma GCC unroll 16
  for (size_t i = 0; i < Floats<Lanes>::registers; ++i) {
    native::widen(x.part[i], &result.part[i * register_lanes<float> / register_lanes<double>]);
  }
  return result;
}

template <size_t Lanes>
Floats<Lanes> narrow(const Doubles<Lanes>& x) {
  OGEE_EACH_REGISTER(Floats<Lanes>, native::narrow(&x.part[i * register_lanes<float> / register_lanes<double>]));
}

}  // namespace ogee::OGEE_BACKEND
