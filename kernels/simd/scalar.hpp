// The portable back end, with registers of one lane. It is also the specification of a SIMD header.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "kernels/math/table_types.hpp"

namespace ogee::scalar::native {

// A register has the arithmetic, bitwise and comparison operators of its element type.
template <class T>
using Register = T;

// How many registers the main loops work on at once.
constexpr std::size_t interleave = 2;
// How many entries `lookup` picks from. Back ends with fewer than 32 provide `gather`.
constexpr std::size_t table_size = 8;
// Whether there are scale(x, e) = x 2^floor(e), rounded once, fraction(x) = x - floor(x), which is 0
// at infinity, and past_half(x) = x - round(2 x) / 2.
constexpr bool has_scale = false;
// Whether there is least_magnitude(a, b), which may pass over a NaN.
constexpr bool has_range = false;
// Whether there are load_bytes(from, count, rest) and store_bytes(to, x, count), which move the first bytes of an f32
// register. A count past its size stands for all.
constexpr bool has_byte_masks = false;
// Whether `stream` bypasses the cache.
constexpr bool has_stream = false;

template <class R>
R load(const R* from) {
  return *from;
}

template <class T>
void store(T* to, T x) {
  *to = x;
}

// Move the first `count` lanes, fewer than a register holds, and touch no other memory. The rest load as 0.
inline float load_first(const float* /*from*/, std::size_t /*count*/) { return 0; }
inline void store_first(float* /*to*/, float /*x*/, std::size_t /*count*/) {}

// The same loads from the bits of f16 values. The count is at least 1.
inline float load_f16(const std::uint16_t* from) {
  const std::uint32_t exponent = *from >> 10U & 31U;
  const std::uint32_t fraction = *from & 1023U;
  const std::uint32_t normal = (exponent == 31 ? 255 : exponent + 112) << 23U | fraction << 13U;
  const float magnitude = exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F : __builtin_bit_cast(float, normal);
  return *from >> 15U == 0 ? magnitude : -magnitude;
}
inline float load_first_f16(const std::uint16_t* /*from*/, std::size_t /*count*/) { return 0; }

// A register's worth of bf16 values.
inline float load_bf16(const std::uint16_t* from) { return __builtin_bit_cast(float, std::uint32_t{*from} << 16U); }

// Two registers, rounded to nearest even. A NaN must have no bits that bf16 lacks, or it may not stay one.
inline void store_bf16(std::uint16_t* to, float a, float b) {
  for (const float x : {a, b}) {
    const auto bits = __builtin_bit_cast(std::uint32_t, x);
    *to++ = static_cast<std::uint16_t>((bits + 0x7fffU + (bits >> 16U & 1U)) >> 16U);
  }
}

// The same for f16, with any NaN.
inline void store_f16(std::uint16_t* to, float a, float b) {
  for (const float x : {a, b}) {
    const std::uint32_t size = __builtin_bit_cast(std::uint32_t, __builtin_fabsf(x));
    std::uint32_t bits = (size - (112U << 23U) + 0xfffU + (size >> 13U & 1U)) >> 13U;
    if (size < 113U << 23U) {  // The addition rounds to a multiple of 2^-24.
      bits = __builtin_bit_cast(std::uint32_t, __builtin_fabsf(x) + 0.5F) & 0xffffU;
    } else if (bits > 0x7c00U) {
      bits = size > 0x7f800000U ? 0x7e00U | (size >> 13U & 0x3ffU) : 0x7c00U;
    }
    *to++ = static_cast<std::uint16_t>(bits | (__builtin_bit_cast(std::uint32_t, x) >> 16U & 0x8000U));
  }
}

// With the lanes in groups of Width, {a0 b0 a2 b2 ...} and {a1 b1 a3 b3 ...}: one step of a transpose.
template <std::size_t Width, class T>
std::array<T, 2> exchange(T a, T b);

// Stores to an aligned address. Other threads may not see it before finish_streaming.
inline void stream(float* to, float x) { *to = x; }
inline void finish_streaming() {}

// The f32 product is exact: a double holds it where the processor has no fused instruction. The f64 form
// need not be fused.
inline float fma(float a, float b, float c) {
#ifdef FP_FAST_FMAF
  return __builtin_fmaf(a, b, c);
#else
  return static_cast<float>(static_cast<double>(a) * static_cast<double>(b) + static_cast<double>(c));
#endif
}
inline double fma(double a, double b, double c) { return a * b + c; }

// This one must be, however slowly.
inline float fused(float a, float b, float c) { return fma(a, b, c); }
#if defined(__MINGW64__) && defined(__x86_64__)
// MinGW's fma rounds more than once. 113 bits hold the product, and their sum is rounded to odd before it is narrowed.
inline double fused(double a, double b, double c) {
  __extension__ using Quad = __float128;
  __extension__ using Bits = unsigned __int128;
  const Quad product = static_cast<Quad>(a) * b;
  const Quad sum = product + c;
  const Quad part = sum - product;
  const Quad error = (product - (sum - part)) + (c - part);
  const Bits odd = (__builtin_bit_cast(Bits, sum) - ((error < 0) != (sum < 0) ? 1 : 0)) | 1U;
  return static_cast<double>(error < 0 || error > 0 ? __builtin_bit_cast(Quad, odd) : sum);
}
#else
inline double fused(double a, double b, double c) { return __builtin_fma(a, b, c); }
#endif

template <class T>
T negate(T x) {
  return -x;
}

template <class T>
T divide(T a, T b) {
  return a / b;
}

inline float abs(float x) { return __builtin_fabsf(x); }
inline double abs(double x) { return __builtin_fabs(x); }
inline float sqrt(float x) { return __builtin_sqrtf(x); }
inline double sqrt(double x) { return __builtin_sqrt(x); }

// Both keep a NaN in x, and in f64 the sign of a zero that equals the bound. The bound is never NaN.
template <class T>
T at_least(T x, T bound) {
  return x < bound ? bound : x;
}

template <class T>
T at_most(T x, T bound) {
  return x > bound ? bound : x;
}

inline std::uint32_t min(std::uint32_t a, std::uint32_t b) { return a < b ? a : b; }
inline std::uint32_t max(std::uint32_t a, std::uint32_t b) { return a < b ? b : a; }

template <class T>
T select(bool mask, T yes, T no) {
  return mask ? yes : no;
}

// Selections between x and +0, which need no blend.
template <class T>
T where(bool mask, T x) {
  return mask ? x : 0;
}

template <class T>
T unless(bool mask, T x) {
  return mask ? 0 : x;
}

inline bool any(bool mask) { return mask; }
inline bool all(bool mask) { return mask; }

template <class To, class From>
To reinterpret(From x) {
  return __builtin_bit_cast(To, x);
}

// Picks by the index's low bits, whatever the others hold.
inline float lookup(const tables::Column<table_size>& column, std::uint32_t index) {
  return column.entries[index % table_size];
}

// The four coefficients of the row whose distance in bytes is in the low 16 bits of `offset`.
inline std::array<float, 4> gather(const tables::Cubic* rows, std::uint32_t offset) {
  return __builtin_bit_cast(std::array<float, 4>, rows[(offset & 0xffffU) / sizeof(tables::Cubic)]);
}

// The whole product of the low 32 bits of each.
inline std::uint64_t multiply_low_halves(std::uint64_t a, std::uint64_t b) {
  return (a & 0xffffffffU) * (b & 0xffffffffU);
}

// Between one f32 register and the f64 registers that hold as many lanes.
inline void widen(float x, double* parts) { parts[0] = static_cast<double>(x); }
inline float narrow(const double* parts) { return static_cast<float>(parts[0]); }

}  // namespace ogee::scalar::native
