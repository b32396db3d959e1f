// The loop around a rival that works on one vector at a time, in the module's instruction set.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

#include "bench/contender.hpp"

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace ogee::bench {

// Each instruction set's register, with its quickest max, min and way through the last n < lanes values.
template <class T>
struct Registers;

#if defined(__AVX512F__)
#define OGEE_REGISTERS(T, Register, Mask, suffix)                                                          \
  template <>                                                                                              \
  struct Registers<T> {                                                                                    \
    using Vector = Register;                                                                               \
    static Vector at_least(Vector x, T low) { return _mm512_max_##suffix(_mm512_set1_##suffix(low), x); }  \
    static Vector at_most(Vector x, T high) { return _mm512_min_##suffix(_mm512_set1_##suffix(high), x); } \
    static Vector abs(Vector x) { return _mm512_abs_##suffix(x); }                                         \
    static void finish(const T* x, std::add_pointer_t<T> y, std::size_t n, const auto& formula) {          \
      const auto mask = static_cast<Mask>((1U << n) - 1);                                                  \
      _mm512_mask_storeu_##suffix(y, mask, formula(_mm512_maskz_loadu_##suffix(mask, x)));                 \
    }                                                                                                      \
  };
OGEE_REGISTERS(float, __m512, __mmask16, ps)
OGEE_REGISTERS(double, __m512d, __mmask8, pd)
#elif defined(__AVX2__)
#define OGEE_REGISTERS(T, Register, suffix)                                                                  \
  template <>                                                                                                \
  struct Registers<T> {                                                                                      \
    using Vector = Register;                                                                                 \
    static Vector at_least(Vector x, T low) { return _mm256_max_##suffix(_mm256_set1_##suffix(low), x); }    \
    static Vector at_most(Vector x, T high) { return _mm256_min_##suffix(_mm256_set1_##suffix(high), x); }   \
    static Vector abs(Vector x) { return _mm256_andnot_##suffix(_mm256_set1_##suffix(-0.0F), x); }           \
    static void finish(const T* x, std::add_pointer_t<T> y, std::size_t n, const auto& formula) {            \
      const __m256i word = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);                                        \
      const __m256i mask = _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(n * sizeof(T) / 4)), word); \
      _mm256_maskstore_##suffix(y, mask, formula(_mm256_maskload_##suffix(x, mask)));                        \
    }                                                                                                        \
  };
OGEE_REGISTERS(float, __m256, ps)
OGEE_REGISTERS(double, __m256d, pd)
#else
template <class T>
struct Registers {
  using Vector [[gnu::vector_size(16)]] = T;
  static Vector at_least(Vector x, T low) { return low > x ? low : x; }
  static Vector at_most(Vector x, T high) { return high < x ? high : x; }
  static Vector abs(Vector x) { return x < 0 ? -x : x; }
  static void finish(const T* x, T* y, std::size_t n, const auto& formula) {
    Vector rest{};
    std::memcpy(&rest, x, n * sizeof(T));
    rest = formula(rest);
    std::memcpy(y, &rest, n * sizeof(T));
  }
};
#endif

template <class T>
struct VectorLoop : Registers<T> {
  using Scalar = T;
  using Value = typename Registers<T>::Vector;
  static constexpr std::size_t lanes = sizeof(Value) / sizeof(T);

  static Call over(const Job& job, auto formula) {
    return
        [x = static_cast<const T*>(job.x), y = static_cast<T*>(job.y), n = job.n, formula] { run(x, y, n, formula); };
  }

 private:
  [[gnu::flatten]] static void run(const T* x, T* y, std::size_t n, auto formula) {
#pragma GCC unroll 2
    for (; n >= lanes; n -= lanes, x += lanes, y += lanes) {
      Value v;
      std::memcpy(&v, x, sizeof v);
      v = formula(v);
      std::memcpy(y, &v, sizeof v);
    }
    if (n != 0) {
      Registers<T>::finish(x, y, n, formula);
    }
  }
};

}  // namespace ogee::bench
