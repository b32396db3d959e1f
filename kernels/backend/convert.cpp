// Conversions to and from the two types that kernels compute in. They are null where there is nothing to do.
#include "kernels/backend/kernels.hpp"
#include "kernels/loops/map_blocks.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

template <class From, class To>
[[gnu::flatten]] void convert(const void* from, void* to, size_t n) {
  using V = std::conditional_t<sizeof(From) == 8 || sizeof(To) == 8, Doubles<Block::lanes>, Block>;
  map_blocks<V>([](const V& x) { return storable<To>(x); }, static_cast<To*>(to), n, static_cast<const From*>(from));
}

template <class From, class To>
constexpr Tiers<Conversion> conversion{{convert<From, To>, convert<From, To>}};
template <class T>
constexpr Tiers<Conversion> conversion<T, T>{};

}  // namespace

#define OGEE_TYPED(type, T, Real, lanes)                                                       \
  extern constinit const auto lanes##_from_##type = conversion<element::type, element::lanes>; \
  extern constinit const auto lanes##_to_##type = conversion<element::lanes, element::type>;
OGEE_TYPES(OGEE_TYPED, f32)
OGEE_TYPES(OGEE_TYPED, f64)

}  // namespace ogee::OGEE_BACKEND
