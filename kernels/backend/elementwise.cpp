// The element-wise kernels of one back end. The build compiles this folder once for each instruction set.
#include "kernels/backend/bind.hpp"
#include "kernels/functions/all.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

template <class F, ogee_accuracy Tier>
[[gnu::flatten]] ogee_status forward(const float* x, float* y, size_t n, Parameters parameters) {
  map(value_of<F, Tier>(parameters), y, n, x);
  return OGEE_OK;
}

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

#define OGEE_FUNCTION(name, ...)                        \
  extern constinit const Tiers<UnaryKernel> name##_f32{ \
      {forward<functions::name, OGEE_STANDARD>, forward<functions::name, fast_tier<functions::name>>}};
#include "ogee/functions.def"
#undef OGEE_FUNCTION

extern constinit const Tiers<PreluKernel> prelu_f32{{prelu, prelu}};

}  // namespace ogee::OGEE_BACKEND
