// Running code as a caller that flushes subnormals.
#pragma once

#include <doctest/doctest.h>

#include <cfenv>
#include <cstdint>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace ogee::test {

#if defined(__x86_64__)
constexpr std::uint64_t flush_results = 0x8000;  // FTZ
constexpr std::uint64_t flush_both = 0x8040;     // and DAZ
// Without the sticky exception flags, which are status.
inline std::uint64_t control() { return _mm_getcsr() & ~0x3FU; }
inline void set_control(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#elif defined(__aarch64__)
constexpr std::uint64_t flush_results = 1U << 24U;  // FZ, which flushes operands too
constexpr std::uint64_t flush_both = flush_results;
inline std::uint64_t control() {
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
inline void set_control(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }
#else
constexpr std::uint64_t flush_results = 0;
constexpr std::uint64_t flush_both = 0;
inline std::uint64_t control() { return std::fegetround(); }
inline void set_control(std::uint64_t bits) { std::fesetround(static_cast<int>(bits)); }
#endif

// Also checks that the call leaves the control state alone.
template <class Call>
void run_flushing(std::uint64_t flush, const Call& call) {
  const std::uint64_t before = control();
  set_control(before | flush);
  call();
  const std::uint64_t after = control();
  set_control(before);
  CHECK(after == (before | flush));
}

}  // namespace ogee::test
