// The element-wise kernels of one back end. The build compiles this folder once for each instruction set.
#include <utility>

#include "kernels/backend/kernels.hpp"
#include "kernels/functions/all.hpp"
#include "kernels/loops/map.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

template <class F, size_t... Index>
F make(const Parameters& parameters, std::index_sequence<Index...> /*indices*/) {
  return F{parameters.values[Index]...};
}

template <class F>
F make(const Parameters& parameters) {
  return make<F>(parameters, std::make_index_sequence<sizeof(F) / sizeof(float)>());
}

template <class F, ogee_accuracy Tier>
[[gnu::flatten]] ogee_status forward(const float* x, float* y, size_t n, Parameters parameters) {
  const F function = make<F>(parameters);
  const auto value = [&](const auto& v) {
    if constexpr (Tier == OGEE_FAST) {
      return function.fast(v);
    } else {
      return function.standard(v);
    }
  };
  map(value, y, n, x);
  return OGEE_OK;
}

template <class F>
constexpr ogee_accuracy fast_tier = requires(F f, OneRegister x) { f.fast(x); } ? OGEE_FAST : OGEE_STANDARD;

[[gnu::flatten]] ogee_status prelu(const float* x, const float* slopes, float* y, size_t outer, size_t channels,
                                   size_t inner) {
  if (inner == 1) {
    for (size_t at = 0; at < outer * channels; at += channels) {
      map([](const auto& v, const auto& slope) { return functions::leak(v, slope); }, y + at, channels, x + at, slopes);
    }
    return OGEE_OK;
  }
  for (size_t sample = 0; sample < outer; ++sample) {
    for (size_t channel = 0; channel < channels; ++channel) {
      const size_t at = (sample * channels + channel) * inner;
      forward<functions::leaky_relu, OGEE_STANDARD>(x + at, y + at, inner, {{slopes[channel]}});
    }
  }
  return OGEE_OK;
}

}  // namespace

#define OGEE_FUNCTION(name, ...)                                                            \
  extern constinit const Tiers<UnaryKernel> name##_f32{{forward<functions::name, OGEE_STANDARD>, \
                                                        forward<functions::name, fast_tier<functions::name>>}};
#include "ogee/functions.def"
#undef OGEE_FUNCTION

extern constinit const Tiers<PreluKernel> prelu_f32{{prelu, prelu}};

}  // namespace ogee::OGEE_BACKEND
