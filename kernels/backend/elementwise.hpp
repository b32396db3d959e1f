// The element-wise kernels that compute in the lanes that hold their elements.
#pragma once

#include "kernels/backend/bind.hpp"
#include "kernels/functions/all.hpp"
#include "kernels/functions/from_output.hpp"
#include "kernels/loops/map_blocks.hpp"

namespace ogee::OGEE_BACKEND {

template <class F, class T, Aim Tier>
[[gnu::flatten]] ogee_status forward(const void* x, void* y, size_t n, const Parameters& parameters) {
  map_as<T>(value_of<F, Tier>(parameters), y, n, x);
  return OGEE_OK;
}

template <class F, class T, Aim Tier>
[[gnu::flatten]] ogee_status backward(const void* x, const void* dy, void* dx, size_t n, const Parameters& parameters) {
  map_as<T>(backward_of<F, Tier>(parameters), dx, n, x, dy);
  return OGEE_OK;
}

template <class F, class T>
constexpr Tiers<UnaryKernel> forward_tiers{{forward<F, T, standard_aim<T>>, forward<F, T, fast_aim<F, T>>}};
template <class F, class T>
constexpr Tiers<PairKernel> backward_tiers{{backward<F, T, standard_aim<T>>, backward<F, T, backward_fast_aim<F, T>>}};

}  // namespace ogee::OGEE_BACKEND
