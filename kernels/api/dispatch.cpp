#include "kernels/api/dispatch.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iterator>

#ifdef OGEE_HAS_AVX2
#include <cpuid.h>
#endif

namespace ogee {
namespace {

bool runs_scalar() { return true; }

#ifdef OGEE_HAS_NEON
bool runs_neon() { return true; }  // part of every AArch64 processor
#endif

#ifdef OGEE_HAS_AVX2
// Before clang 19, __builtin_cpu_supports does not know this one.
bool has_f16c() {
  unsigned features = 0;
  unsigned other = 0;
  return __get_cpuid(1, &other, &other, &features, &other) != 0 && (features & bit_F16C) != 0;
}

// The compiler's test also asks whether the operating system saves the wide registers.
bool runs_avx2() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && has_f16c();
}
#endif

#ifdef OGEE_HAS_AVX512
bool runs_avx512() {
  return runs_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}
#endif

struct Backend {
  const char* name;
  bool (*runs)();
};

#define OGEE_ROW(name, ...) {#name, runs_##name},
constexpr Backend backends[] = {OGEE_BACKENDS(OGEE_ROW, )};
#undef OGEE_ROW

// Built here or not, so that asking for another processor's back end is not called a misspelling.
constexpr const char* known_names[] = {"scalar", "avx2", "avx512", "neon"};

std::ptrdiff_t supported(std::size_t index) {
  for (const Backend& backend : backends) {
    if (backend.runs() && index-- == 0) {
      return &backend - backends;
    }
  }
  return -1;
}

// Leaves `found` alone on failure.
ogee_status find(const char* name, std::ptrdiff_t& found) {
  for (const Backend& backend : backends) {
    if (std::strcmp(name, backend.name) == 0 && backend.runs()) {
      found = &backend - backends;
      return OGEE_OK;
    }
  }
  for (const char* known : known_names) {
    if (std::strcmp(name, known) == 0) {
      return OGEE_UNSUPPORTED_ISA;
    }
  }
  return OGEE_UNKNOWN_ISA;
}

// Racing first calls all reach the same choice, and the one that records it reports a bad OGEE_ISA.
std::ptrdiff_t choose_first() {
  std::ptrdiff_t choice = supported(0);
  const char* const wish = std::getenv("OGEE_ISA");
  const ogee_status status = wish != nullptr && *wish != '\0' ? find(wish, choice) : OGEE_OK;
  std::ptrdiff_t earlier = -1;
  if (!chosen_backend.compare_exchange_strong(earlier, choice)) {
    return earlier;
  }
  if (status != OGEE_OK) {
    const auto first_line = static_cast<int>(std::strcspn(wish, "\r\n"));
    std::fprintf(stderr, "ogee: OGEE_ISA=%.*s: %s; using %s\n", first_line, wish, ogee_status_message(status),
                 backends[choice].name);
  }
  return choice;
}

}  // namespace

constinit std::atomic<std::ptrdiff_t> chosen_backend{-1};

std::size_t active_backend() {
  const std::ptrdiff_t chosen = chosen_backend.load(std::memory_order_relaxed);
  return static_cast<std::size_t>(chosen >= 0 ? chosen : choose_first());
}

}  // namespace ogee

const char* ogee_active_isa() { return ogee::backends[ogee::active_backend()].name; }

const char* ogee_supported_isa(size_t index) {
  const std::ptrdiff_t found = ogee::supported(index);
  return found >= 0 ? ogee::backends[found].name : nullptr;
}

ogee_status ogee_set_isa(const char* name) {
  std::ptrdiff_t found = 0;
  const ogee_status status = name != nullptr ? ogee::find(name, found) : OGEE_NULL_POINTER;
  if (status == OGEE_OK) {
    ogee::chosen_backend.store(found, std::memory_order_relaxed);
  }
  return status;
}
