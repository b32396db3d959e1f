// Turns a struct of kernels/functions, its parameters and a tier into a callable for the loops.
#pragma once

#include <utility>

#include "kernels/backend/kernels.hpp"
#include "kernels/functions/all.hpp"
#include "kernels/loops/map.hpp"
#include "kernels/math/wide_lanes.hpp"

namespace ogee::OGEE_BACKEND {

// A struct that derives further members from its parameters says how many of those it has.
template <class F>
constexpr size_t parameter_count = [] {
  if constexpr (requires { F::parameters; }) {
    return F::parameters;
  } else {
    return sizeof(F) / sizeof(double);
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

// Which of a struct's members a kernel takes, where it has them. `half(x, F16())` is for the standard tier in f16.
enum class Aim : std::uint8_t { standard, fast, f16, bf16 };

template <Aim Tier>
using HalfType = std::conditional_t<Tier == Aim::f16, F16, Bf16>;

// x -> f(x)
template <class F, Aim Tier>
auto value_of(const Parameters& parameters) {
  F function = make<F>(parameters);  // not const, or g++ 12 keeps it in memory
  if constexpr (Tier == Aim::fast) {
    return [function](const auto& x) { return function.fast(x); };
  } else if constexpr (Tier >= Aim::f16 && requires(F f, Block x) { f.half(x, HalfType<Tier>()); }) {
    return [function](const auto& x) { return function.half(x, HalfType<Tier>()); };
  } else if constexpr (requires(OneRegister x) { F::prepare(x); }) {
    return TwoPasses{[](const auto& x) { return F::prepare(x); },
                     [function](const auto& prepared, const auto& x) { return function.standard(x, prepared); }};
  } else if constexpr (requires(F f, OneRegister x) { f.standard(x); }) {
    return [function](const auto& x) { return function.standard(x); };
  } else {
    return [function](const auto& x) { return wide::inline_forward(function, x); };
  }
}

// x, dy -> dy f'(x)
template <class F, Aim Tier>
auto backward_of(const Parameters& parameters) {
  F function = make<F>(parameters);
  if constexpr (Tier == Aim::fast) {
    return [function](const auto& x, const auto& dy) { return function.backward_fast(x, dy); };
  } else if constexpr (Tier >= Aim::f16 && requires(F f, Block x) { f.backward_half(x, x, HalfType<Tier>()); }) {
    return [function](const auto& x, const auto& dy) { return function.backward_half(x, dy, HalfType<Tier>()); };
  } else if constexpr (requires(OneRegister x) { F::prepare_backward(x); }) {
    return TwoPasses{
        [](const auto& x, const auto& /*dy*/) { return F::prepare_backward(x); },
        [function](const auto& prepared, const auto& x, const auto& dy) { return function.backward(x, dy, prepared); }};
  } else if constexpr (requires(F f, OneRegister x) { f.backward(x, x); }) {
    return [function](const auto& x, const auto& dy) { return function.backward(x, dy); };
  } else {
    return [function](const auto& x, const auto& dy) { return wide::inline_backward(function, x, dy); };
  }
}

// The aims whose kernels serve each tier for elements of type T.
// NOLINTBEGIN(readability-static-accessed-through-instance): only structs without parameters have static members
template <class T>
constexpr Aim standard_aim = sizeof(T) == 2 ? Aim::bf16 : Aim::standard;
template <>
inline constexpr Aim standard_aim<F16> = Aim::f16;
template <class F, class T>
constexpr Aim fast_aim = sizeof(T) < 8 && requires(F f, OneRegister x) { f.fast(x); } ? Aim::fast : standard_aim<T>;
template <class F, class T>
constexpr Aim backward_fast_aim =
    sizeof(T) < 8 && requires(F f, OneRegister x) { f.backward_fast(x, x); } ? Aim::fast : standard_aim<T>;
// NOLINTEND(readability-static-accessed-through-instance)

// The ReLU family and its like, whose `standard` and `backward` serve f64 lanes too.
template <class F>
concept AnyLanes = F::any_lanes;

template <class F, class... Listed>
constexpr bool is_one_of = (std::is_same_v<F, Listed> || ...);

// The functions that models use most, which are worth more code.
template <class F>
constexpr bool is_common = [] {
  using namespace functions;
  return is_one_of<F, functions::exp, functions::expm1, functions::tanh, functions::erf, sigmoid, silu, gelu, gelu_tanh,
                   gelu_sigmoid, elu, selu, softplus, mish, log_sigmoid, logit, erfinv>;
}();

}  // namespace ogee::OGEE_BACKEND
