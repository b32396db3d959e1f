// The f64 gated kernels of one back end, which also serve the strict tier.
#include "kernels/functions/gated.hpp"

#include "kernels/backend/bind_f64.hpp"
#include "kernels/math/product.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

using Lanes = BlockOf<double>;

// As with_formula, for any activation.
template <class Side, class Run>
void with_activation(const Parameters& parameters, const Run& run) {
  if constexpr (AnyLanes<typename Side::Function>) {
    run(Lanes(), []<class V, class... Second>(const V& x, V factor, const Second&... second) {
      ((factor = limit_of_product(factor, second)), ...);
      return limit_of_product(Side::of({}, x), factor);
    });
  } else {
    with_formula<Side>(parameters, true, run);
  }
}

// f(gate) times the factor that comes from `other`, or times `other` itself.
template <class G>
[[gnu::flatten, gnu::noinline]] void product(const void* gates, const void* others, bool other_is_up, void* y, size_t n,
                                             const Parameters& parameters) {
  auto g = make<G>(parameters);
  with_activation<Value<typename G::Activation>>(parameters, [&]<class V>(const V& lanes, const auto& f) {
    const auto step = [&](const V& gate, const V& other) {
      return f(g.argument(gate), other_is_up ? g.times_factor(V(1), other) : other);
    };
    map_doubles(lanes, step, y, n, gates, others);
  });
}

template <class G>
ogee_status forward(const void* gate, const void* up, void* y, size_t n, const Parameters& parameters) {
  product<G>(gate, up, true, y, n, parameters);
  return OGEE_OK;
}

// In pieces, as either output may replace any input.
template <class G>
[[gnu::flatten]] ogee_status backward(const void* gates, const void* ups, const void* dys, void* d_gate, void* d_up,
                                      size_t n, const Parameters& parameters) {
  constexpr size_t piece = 256;
  alignas(64) double values[piece];
  auto g = make<G>(parameters);
  with_activation<Slope<typename G::Activation>>(parameters, [&]<class V>(const V& lanes, const auto& slope) {
    const auto to_up = [&](const V& up, const V& value) { return g.to_up(up, value); };
    const auto to_gate = [&](const V& gate, const V& up, const V& dy) {
      return g.to_gate(gate, slope(g.argument(gate), dy, g.times_factor(V(1), up)));
    };
    for (size_t at = 0; at < n; at += piece) {
      const size_t count = n - at < piece ? n - at : piece;
      const auto from = [at](const void* array) { return static_cast<const double*>(array) + at; };
      product<G>(from(gates), from(dys), false, values, count, parameters);
      map_doubles(lanes, to_up, values, count, from(ups), values);
      map_doubles(lanes, to_gate, static_cast<double*>(d_gate) + at, count, from(gates), from(ups), from(dys));
      std::memcpy(static_cast<double*>(d_up) + at, values, count * sizeof(double));
    }
  });
  return OGEE_OK;
}

}  // namespace

#define OGEE_GATED(name, ...)                                                                        \
  extern constinit const Tiers<PairKernel> name##_f64{{forward<gated::name>, forward<gated::name>}}; \
  extern constinit const Tiers<GatedBackwardKernel> name##_backward_f64{{backward<gated::name>, backward<gated::name>}};
#include "ogee/gated.def"
#undef OGEE_GATED

}  // namespace ogee::OGEE_BACKEND
