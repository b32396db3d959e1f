// The f64 element-wise kernels of one back end, which also serve the strict tier.
#include "kernels/backend/bind_f64.hpp"
#include "kernels/backend/elementwise.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

// A struct says with plain_everywhere that its value in Plain is right for every x, and so needs no test.
template <class F>
[[gnu::flatten]] ogee_status value(const void* x, void* y, size_t n, const Parameters& parameters) {
  if constexpr (AnyLanes<F>) {
    map_as<double>(value_of<F, Aim::standard>(parameters), y, n, x);
  } else if constexpr (requires(BlockOf<double> v) { F::in_f64(v); }) {
    map_as<double>([](const auto& v) { return F::in_f64(v); }, y, n, x);
  } else if constexpr (requires { F::plain_everywhere; }) {
    map_as<double>([f = make<F>(parameters)]<class V>(const V& v) { return f.value(Plain<V>(v)).high; }, y, n, x);
  } else {
    with_formula<Value<F>>(parameters, false,
                           [&](const auto& lanes, const auto& f) { map_doubles(lanes, f, y, n, x); });
  }
  return OGEE_OK;
}

template <class F>
ogee_status value_to_odd(const void* x, void* y, size_t n, const Parameters& parameters) {
  return formula_of<Value<F>>(parameters).to_odd(static_cast<const double*>(x), static_cast<double*>(y), n);
}

template <class F>
constexpr auto to_odd = [] {
  if constexpr (requires { &F::template value<Extended>; }) {
    return Tiers<UnaryKernel>{{value_to_odd<F>}};
  } else {
    return Tiers<UnaryKernel>{};
  }
}();

}  // namespace

#define OGEE_FUNCTION(name, ...)                                                                          \
  extern constinit const Tiers<UnaryKernel> name##_f64{{value<functions::name>, value<functions::name>}}; \
  extern constinit const auto name##_to_odd = to_odd<functions::name>;
#include "ogee/functions.def"
#undef OGEE_FUNCTION

}  // namespace ogee::OGEE_BACKEND
