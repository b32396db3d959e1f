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
// The same for name_f32, name_f64, name_f16 and name_bf16, with ogee::dispatch::name to hold all four.
#define OGEE_DISPATCH_TYPES(Kernel, name)                                          \
  OGEE_TYPES(OGEE_DISPATCH_TYPE, Kernel, name)                                     \
  namespace ogee::dispatch {                                                       \
  constexpr Typed<Kernel> name{{name##_f32, name##_f64, name##_f16, name##_bf16}}; \
  }
#define OGEE_DISPATCH_TYPE(type, T, Real, Kernel, name) OGEE_DISPATCH(Kernel, name##_##type)
#define OGEE_DECLARE_KERNELS(backend, Kernel, name)              \
  namespace ogee::backend {                                      \
  [[gnu::visibility("hidden")]] extern const Tiers<Kernel> name; \
  }
#define OGEE_KERNELS_IN(backend, name) &backend::name,

namespace ogee {

// Every back end's kernels of one name.
template <class Kernel>
using Kernels = const Tiers<Kernel>* const*;

template <class Kernel>
struct Typed {
  Kernels<Kernel> of[4];  // by ogee_type
};

// The ogee_type of each suffix, as type_code::f32.
namespace type_code {
constexpr ogee_type f32 = OGEE_F32;
constexpr ogee_type f64 = OGEE_F64;
constexpr ogee_type f16 = OGEE_F16;
constexpr ogee_type bf16 = OGEE_BF16;
}  // namespace type_code

// The active back end's place in OGEE_BACKENDS, or negative before the first call.
[[gnu::visibility("hidden")]] extern constinit std::atomic<std::ptrdiff_t> chosen_backend;

// The same, after making the first choice if need be.
std::size_t active_backend();

}  // namespace ogee
