// The back ends in this build, and the choice among them.
#pragma once

#include <atomic>
#include <cstddef>

#include "kernels/backend/kernels.hpp"

// EACH(name, ...) for each back end, best first.
#if defined(OGEE_HAS_AVX512) && defined(OGEE_HAS_AVX2)
#define OGEE_BACKENDS(EACH, ...) EACH(avx512, __VA_ARGS__) EACH(avx2, __VA_ARGS__) EACH(scalar, __VA_ARGS__)
#elif defined(OGEE_HAS_NEON)
#define OGEE_BACKENDS(EACH, ...) EACH(neon, __VA_ARGS__) EACH(scalar, __VA_ARGS__)
#else
#define OGEE_BACKENDS(EACH, ...) EACH(scalar, __VA_ARGS__)
#endif

// Defines ogee::dispatch::name, which lists every back end's kernels of that name. Each function has its
// own list, so that a static link can drop the ones that are never called.
#define OGEE_DISPATCH(Kernel, name)                                               \
  OGEE_BACKENDS(OGEE_DECLARE_KERNELS, Kernel, name)                               \
  namespace ogee::dispatch {                                                      \
  constexpr const Tiers<Kernel>* name[] = {OGEE_BACKENDS(OGEE_KERNELS_IN, name)}; \
  }
#define OGEE_DECLARE_KERNELS(backend, Kernel, name)              \
  namespace ogee::backend {                                      \
  [[gnu::visibility("hidden")]] extern const Tiers<Kernel> name; \
  }
#define OGEE_KERNELS_IN(backend, name) &backend::name,

namespace ogee {

// Every back end's kernels of one name.
template <class Kernel>
using Kernels = const Tiers<Kernel>* const*;

// The active back end's place in OGEE_BACKENDS, or negative before the first call.
[[gnu::visibility("hidden")]] extern constinit std::atomic<std::ptrdiff_t> chosen_backend;

// The same, after making the first choice if need be.
std::size_t active_backend();

}  // namespace ogee
