// Turns a struct of kernels/functions, its parameters and a tier into a callable for the loops.
#pragma once

#include <utility>

#include "kernels/backend/kernels.hpp"
#include "kernels/loops/map.hpp"
#include "kernels/math/wide_lanes.hpp"

namespace ogee::OGEE_BACKEND {

// A struct that derives further members from its parameters says how many of those it has.
template <class F>
constexpr size_t parameter_count = [] {
  if constexpr (requires { F::parameters; }) {
    return F::parameters;
  } else {
    return sizeof(F) / sizeof(float);
  }
}();

template <class F, size_t... Index>
F make(const Parameters& parameters, std::index_sequence<Index...> /*indices*/) {
  return F{parameters.values[Index]...};
}

template <class F>
F make(const Parameters& parameters) {
  return make<F>(parameters, std::make_index_sequence<parameter_count<F>>());
}

// x -> f(x)
template <class F, ogee_accuracy Tier>
auto value_of(const Parameters& parameters) {
  F function = make<F>(parameters);  // not const, or g++ 12 keeps it in memory
  if constexpr (Tier == OGEE_FAST) {
    return [function](const auto& x) { return function.fast(x); };
  } else if constexpr (requires(OneRegister x) { F::prepare(x); }) {
    return TwoPasses{[](const auto& x) { return F::prepare(x); },
                     [function](const auto& prepared, const auto& x) { return function.standard(x, prepared); }};
  } else if constexpr (requires(F f, OneRegister x) { f.standard(x); }) {
    return [function](const auto& x) { return function.standard(x); };
  } else {
    return [function](const auto& x) { return wide::forward<wide::Whole>(function, x); };
  }
}

// x, dy -> dy f'(x)
template <class F, ogee_accuracy Tier>
auto backward_of(const Parameters& parameters) {
  F function = make<F>(parameters);
  if constexpr (Tier == OGEE_FAST) {
    return [function](const auto& x, const auto& dy) { return function.backward_fast(x, dy); };
  } else if constexpr (requires(OneRegister x) { F::prepare_backward(x); }) {
    return TwoPasses{
        [](const auto& x, const auto& /*dy*/) { return F::prepare_backward(x); },
        [function](const auto& prepared, const auto& x, const auto& dy) { return function.backward(x, dy, prepared); }};
  } else if constexpr (requires(F f, OneRegister x) { f.backward(x, x); }) {
    return [function](const auto& x, const auto& dy) { return function.backward(x, dy); };
  } else {
    return [function](const auto& x, const auto& dy) { return wide::backward<wide::Whole>(function, x, dy); };
  }
}

// The tiers whose kernels serve OGEE_FAST.
// NOLINTBEGIN(readability-static-accessed-through-instance): only structs without parameters have static members
template <class F>
constexpr ogee_accuracy fast_tier = requires(F f, OneRegister x) { f.fast(x); } ? OGEE_FAST : OGEE_STANDARD;
template <class F>
constexpr ogee_accuracy backward_fast_tier =
    requires(F f, OneRegister x) { f.backward_fast(x, x); } ? OGEE_FAST : OGEE_STANDARD;
// NOLINTEND(readability-static-accessed-through-instance)

}  // namespace ogee::OGEE_BACKEND
