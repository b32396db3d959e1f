// The gated kernels of one back end that compute in f32 lanes.
#include "kernels/functions/gated.hpp"

#include "kernels/backend/bind.hpp"
#include "kernels/loops/compose.hpp"
#include "kernels/loops/map_blocks.hpp"
#include "kernels/loops/map_pair.hpp"
#include "kernels/math/product.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

using R = OneRegister;

// The f64 forms stop short of their limits, by amounts that only an extreme factor can show. Every
// activation and slope here vanishes at -inf, and one past every float stands for infinity.
template <class W>
W at_limits(const W& x, const W& result) {
  return select(x == -wide::infinity, result * 0, select(result > 0x1p129, W(wide::infinity), result));
}

// `product` was f(x) factor in f32 lanes, where f(x) was `activation`.
template <class F>
[[gnu::noinline, gnu::flatten]] R mend_product(const Parameters& parameters, R product, R x, R activation, R factor) {
  const auto underflowed = (abs(activation) < least_activation) & (abs(x) > 0) & (abs(factor) > 1);
  return mended(product, underflowed | not_finite(product), [&] {
    return limit_of_product(at_limits(widen(x), make<F>(parameters).value(widen(x))), widen(factor));
  });
}

// `gradient` was dy factor f'(x) in f32 lanes. The function's own kernel sees to a slope that underflows.
template <class F>
[[gnu::noinline, gnu::flatten]] R mend_gradient(const Parameters& parameters, R gradient, R x, R dy, R factor) {
  return mended(gradient, not_finite(gradient), [&] {
    return limit_of_product(at_limits(widen(x), make<F>(parameters).slope(widen(x))),
                            limit_of_product(widen(dy), widen(factor)));
  });
}

// gate, up -> y
template <class G, Aim Tier>
auto product_of(const Parameters& parameters) {
  using F = typename G::Activation;
  // An absolute bound, or an exact activation, has nothing to fear from underflow.
  constexpr bool may_underflow = Tier != Aim::fast && !std::is_same_v<F, gated::Rectifier>;
  const auto g = make<G>(parameters);
  const auto argument = [=](const auto& gate, const auto& /*up*/) { return g.argument(gate); };
  const auto multiply = [g, &parameters]<class V>(const V& activation, const V& gate, const V& up) {
    const V x = g.argument(gate);
    const V product = g.times_factor(activation, up);
    // A test of the gate alone is the cheapest, as it waits for no result. Within reach, the activation is a
    // normal float, which is right beside any factor.
    if (may_underflow && G::reach != 0 && !any_beyond(x, G::reach) && !any_below(x, 4 * least_activation)) [[likely]] {
      return product;
    }
    if (all_finite(product) && !(may_underflow && any_below(activation, least_activation))) [[likely]] {
      return product;
    }
    return by_register([&](auto... lanes) { return mend_product<F>(parameters, lanes...); }, product, x,
                       may_underflow ? activation : V(1), g.times_factor(V(1), up));
  };
  return compose(argument, value_of<F, Tier>(parameters), multiply);
}

// gate, up, dy -> d_gate
template <class G, Aim Tier>
auto gradient_of(const Parameters& parameters) {
  using F = typename G::Activation;
  return [&parameters, g = make<G>(parameters), f = backward_of<F, Tier>(parameters)]<class V>(
             const V& gate, const V& up, const V& dy) {
    const V x = g.argument(gate);
    V gradient = g.times_factor(dy, up);
    if constexpr (Tier == Aim::fast) {
      // This bound leaves no room for a slope above 1 to enlarge the rounding of a subnormal dy up.
      const auto tiny = abs(gradient) < FLT_MIN;
      gradient = f(x, g.times_factor(select(tiny, dy * 0x1p24F, dy), up));
      gradient = select(tiny, gradient * 0x1p-24F, gradient);
    } else {
      gradient = f(x, gradient);
    }
    if (!all_finite(gradient)) [[unlikely]] {
      gradient = by_register([&](auto... lanes) { return mend_gradient<F>(parameters, lanes...); }, gradient, x, dy,
                             g.times_factor(V(1), up));
    }
    return g.to_gate(gate, gradient);
  };
}

template <class G, class T, Aim Tier>
[[gnu::flatten, gnu::noinline]] ogee_status forward(const void* gate, const void* up, void* y, size_t n,
                                                    const Parameters& parameters) {
  map_as<T>(product_of<G, Tier>(parameters), y, n, gate, up);
  return OGEE_OK;
}

// The fast tier goes wrong only where a product is not finite, and a test of every block would take a quarter
// of its time. So while the inputs survive, it tests once, at the end, and starts again if need be.
template <class G>
[[gnu::flatten]] ogee_status forward_fast(const void* gate, const void* up, void* y, size_t n,
                                          const Parameters& parameters) {
  if (y != gate && y != up) {
    const auto g = make<G>(parameters);
    const auto f = value_of<typename G::Activation, Aim::fast>(parameters);
    R total = 0;
    const auto unchecked = [&]<class V>(const V& gates, const V& ups) {
      const V product = g.times_factor(f(g.argument(gates)), ups);
      total = total + sum_of_registers(product);
      return product;
    };
    map_as<float>(unchecked, y, n, gate, up);
    if (all_finite(total)) [[likely]] {
      return OGEE_OK;
    }
  }
  return forward<G, float, Aim::fast>(gate, up, y, n, parameters);
}

template <class G, Aim ValueTier, Aim SlopeTier>
[[gnu::flatten]] ogee_status backward(const void* gates, const void* ups, const void* dys, void* d_gate, void* d_up,
                                      size_t n, const Parameters& parameters) {
  const auto g = make<G>(parameters);
  const auto gradient = gradient_of<G, SlopeTier>(parameters);
  const auto product = product_of<gated::Simple<typename G::Activation, G::reach>, ValueTier>(parameters);
  map_pair(
      [&]<class V>(const V& gate, const V& up, const V& dy) {
        return Pair<V>{gradient(gate, up, dy), g.to_up(up, product(g.argument(gate), dy))};
      },
      static_cast<float*>(d_gate), static_cast<float*>(d_up), n, static_cast<const float*>(gates),
      static_cast<const float*>(ups), static_cast<const float*>(dys));
  return OGEE_OK;
}

template <class G, class T>
constexpr Tiers<PairKernel> forward_tiers = [] {
  // bf16's error is relative all the way down, and is a tenth of an f16 ULP.
  using Aimed = std::conditional_t<sizeof(T) == 2, Bf16, T>;
  constexpr Aim standard = standard_aim<Aimed>;
  constexpr Aim fast = fast_aim<typename G::Activation, Aimed>;
  Tiers<PairKernel> tiers{};
  if constexpr (sizeof(T) > 2 || OneRegister::lanes > 1) {
    tiers = {{forward<G, T, standard>, forward<G, T, fast>}};
  }
  if constexpr (std::is_same_v<T, float> && fast == Aim::fast) {
    tiers.kernel[OGEE_FAST] = forward_fast<G>;
  }
  return tiers;
}();

template <class G>
using Bf16For = std::conditional_t<AnyLanes<typename G::Activation>, Bf16, QuickBf16>;

template <class G, class F = typename G::Activation>
constexpr Tiers<GatedBackwardKernel> backward_tiers{
    {backward<G, Aim::standard, Aim::standard>, backward<G, fast_aim<F, float>, backward_fast_aim<F, float>>}};

}  // namespace

// Backward, the 16-bit types go through f32 buffers.
#define OGEE_GATED(name, ...)                                                                 \
  extern constinit const auto name##_f32 = forward_tiers<gated::name, float>;                 \
  extern constinit const auto name##_f16 = forward_tiers<gated::name, F16>;                   \
  extern constinit const auto name##_bf16 = forward_tiers<gated::name, Bf16For<gated::name>>; \
  extern constinit const auto name##_backward_f32 = backward_tiers<gated::name>;              \
  extern constinit const Tiers<GatedBackwardKernel> name##_backward_f16{};                    \
  extern constinit const Tiers<GatedBackwardKernel> name##_backward_bf16{};
#include "ogee/gated.def"
#undef OGEE_GATED

}  // namespace ogee::OGEE_BACKEND
