// The loop around a rival that works on one vector at a time, in the module's instruction set.
#pragma once

#include <cstddef>
#include <cstring>

#include "bench/contender.hpp"

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace ogee::bench {

// Each instruction set's register, with its quickest max, min, abs and way through the last n < lanes values.
#if defined(__AVX512F__)
using Vector = __m512;

struct Basics {
  static Vector at_least(Vector x, float low) { return _mm512_max_ps(_mm512_set1_ps(low), x); }
  static Vector at_most(Vector x, float high) { return _mm512_min_ps(_mm512_set1_ps(high), x); }
  static Vector abs(Vector x) { return _mm512_abs_ps(x); }
};

inline void finish(const float* x, float* y, std::size_t n, const auto& formula) {
  const auto mask = static_cast<__mmask16>((1U << n) - 1);
  _mm512_mask_storeu_ps(y, mask, formula(_mm512_maskz_loadu_ps(mask, x)));
}
#elif defined(__AVX2__)
using Vector = __m256;

struct Basics {
  static Vector at_least(Vector x, float low) { return _mm256_max_ps(_mm256_set1_ps(low), x); }
  static Vector at_most(Vector x, float high) { return _mm256_min_ps(_mm256_set1_ps(high), x); }
  static Vector abs(Vector x) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), x); }
};

inline void finish(const float* x, float* y, std::size_t n, const auto& formula) {
  const __m256i lane = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
  const __m256i mask = _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(n)), lane);
  _mm256_maskstore_ps(y, mask, formula(_mm256_maskload_ps(x, mask)));
}
#else
using Vector [[gnu::vector_size(16)]] = float;

struct Basics {
  static Vector at_least(Vector x, float low) { return low > x ? low : x; }
  static Vector at_most(Vector x, float high) { return high < x ? high : x; }
  static Vector abs(Vector x) { return x < 0 ? -x : x; }
};

inline void finish(const float* x, float* y, std::size_t n, const auto& formula) {
  Vector rest{};
  std::memcpy(&rest, x, n * sizeof(float));
  rest = formula(rest);
  std::memcpy(y, &rest, n * sizeof(float));
}
#endif

struct VectorLoop : Basics {
  using Value = Vector;
  static constexpr std::size_t lanes = sizeof(Vector) / sizeof(float);

  static Call over(const Job& job, auto formula) {
    return [x = job.x, y = job.y, n = job.n, formula] { run(x, y, n, formula); };
  }

 private:
  [[gnu::flatten]] static void run(const float* x, float* y, std::size_t n, auto formula) {
#pragma GCC unroll 2
    for (; n >= lanes; n -= lanes, x += lanes, y += lanes) {
      Vector v;
      std::memcpy(&v, x, sizeof v);
      v = formula(v);
      std::memcpy(y, &v, sizeof v);
    }
    if (n != 0) {
      finish(x, y, n, formula);
    }
  }
};

}  // namespace ogee::bench
