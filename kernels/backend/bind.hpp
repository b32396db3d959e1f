// Turns a struct of kernels/functions, its parameters and a tier into a callable for the loops.
#pragma once

#include <utility>

#include "kernels/backend/kernels.hpp"
#include "kernels/loops/map.hpp"

namespace ogee::OGEE_BACKEND {

template <class F, size_t... Index>
F make(const Parameters& parameters, std::index_sequence<Index...> /*indices*/) {
  return F{parameters.values[Index]...};
}

template <class F>
F make(const Parameters& parameters) {
  return make<F>(parameters, std::make_index_sequence<sizeof(F) / sizeof(float)>());
}

template <class F, ogee_accuracy Tier>
auto value_of(const Parameters& parameters) {
  return [function = make<F>(parameters)](const auto& x) {
    if constexpr (Tier == OGEE_FAST) {
      return function.fast(x);
    } else {
      return function.standard(x);
    }
  };
}

// The tier whose kernel serves OGEE_FAST.
template <class F>
constexpr ogee_accuracy fast_tier = requires(F f, OneRegister x) { f.fast(x); } ? OGEE_FAST : OGEE_STANDARD;

}  // namespace ogee::OGEE_BACKEND
