// Runs a struct's value or slope formula over f64 arrays, in the cheapest kind of number that meets the bound.
#pragma once

#include "kernels/backend/bind.hpp"
#include "kernels/loops/map_blocks.hpp"
#include "kernels/math/evaluate.hpp"

namespace ogee::OGEE_BACKEND {

// NOLINTBEGIN(readability-static-accessed-through-instance): only structs without parameters have static members

// A struct says with plain_value or plain_slope that the roundings of that formula in Plain fit the bound.
template <class F>
struct Value {
  using Function = F;
  static constexpr auto of = [](const F& f, const auto& x) { return f.value(x); };
  static constexpr bool may_be_plain = requires(F f) { f.plain_value(); };
  static constexpr bool always_plain = requires { requires F::plain_value(); };
  static bool is_plain(const F& f) { return f.plain_value(); }
};

template <class F>
struct Slope {
  using Function = F;
  static constexpr auto of = [](const F& f, const auto& x) { return f.slope(x); };
  static constexpr bool may_be_plain = requires(F f) { f.plain_slope(); };
  static constexpr bool always_plain = requires { requires F::plain_slope(); };
  static bool is_plain(const F& f) { return f.plain_slope(); }
};

// NOLINTEND(readability-static-accessed-through-instance)

template <class V, class F, class... Input>
void map_doubles(const V& /*lanes*/, const F& f, void* y, size_t n, const Input*... inputs) {
  map_blocks<V>(f, static_cast<double*>(y), n, static_cast<const double*>(inputs)...);
}

// Cold, so that these share their elementary functions.
template <class Side>
[[gnu::cold, gnu::noinline]] Extended in_extended(const Extended& x, const Parameters& parameters) {
  return Side::of(make<typename Side::Function>(parameters), x);
}

template <class Side>
Formula formula_of(const Parameters& parameters, bool takes_limits = false) {
  using F = typename Side::Function;
  constexpr bool has_domain = requires { F::has_domain; };
  Formula formula{in_extended<Side>, parameters, true, false, takes_limits, has_domain};
  for (size_t i = 0; i < parameter_count<F>; ++i) {
    const double size = __builtin_fabs(parameters.values[i]);
    formula.moderate = formula.moderate && (size == 0 || (size >= 0x1p-30 && size <= 0x1p30));
  }
  if constexpr (requires(F f) { f.underflows_at_0(); }) {
    formula.underflows_at_0 = make<F>(parameters).underflows_at_0();
  }
  return formula;
}

// Twofold's chains are so long that four registers are a third quicker than two, at twice the size.
template <class F>
using TwofoldLanes = std::conditional_t<is_common<F>, BlockOf<double>, Extended::Lanes>;

// Calls run(lanes, f), where f(x, factors...) is the formula at x times up to two factors, in vectors like `lanes`.
template <class Side, class Run>
void with_formula(const Parameters& parameters, bool takes_limits, const Run& run) {
  auto function = make<typename Side::Function>(parameters);
  const Formula formula = formula_of<Side>(parameters, takes_limits);
  const auto run_in = [&]<class W, class V = typename W::Lanes>(std::type_identity<W>) {
    run(V(), [&](const V& x, const auto&... factors) {
      return formula.finish(x, Side::of(function, W(x)).rounded(), factors...);
    });
  };
  if constexpr (Side::may_be_plain) {
    if (Side::is_plain(function)) {
      return run_in(std::type_identity<Plain<BlockOf<double>>>());
    }
  }
  if constexpr (!Side::always_plain) {
    run_in(std::type_identity<Twofold<TwofoldLanes<typename Side::Function>>>());
  }
}

}  // namespace ogee::OGEE_BACKEND
