// PReLU and its gradients, for one back end.
#include "kernels/backend/kernels.hpp"
#include "kernels/functions/relu.hpp"
#include "kernels/loops/map.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

constexpr size_t lanes = OneRegister::lanes;
using Sums = Doubles<lanes>;

[[gnu::flatten]] ogee_status prelu(const float* x, const float* slopes, float* y, size_t outer, size_t channels,
                                   size_t inner) {
  if (inner == 1 && channels > 1) {
    for (size_t at = 0; at < outer * channels; at += channels) {
      map([](const auto& v, const auto& slope) { return functions::leak(v, slope); }, y + at, channels, x + at, slopes);
    }
    return OGEE_OK;
  }
  const size_t n = outer * channels * inner;
  const size_t run = channels == 1 ? n : inner;
  for (size_t at = 0, channel = 0; at < n; at += run, channel = channel + 1 == channels ? 0 : channel + 1) {
    map([f = functions::leaky_relu{slopes[channel]}](const auto& v) { return f.standard(v); }, y + at, run, x + at);
  }
  return OGEE_OK;
}

// The slopes' gradient sums dy min(x, 0) in f64, where each term is exact.
struct Gradients {
  const float* x;
  const float* dy;
  float* dx;

  // Writes dx for up to a register of elements, and adds their terms to the sums.
  [[nodiscard]] Sums step(size_t at, size_t count, const OneRegister& slope, const Sums& sums) const {
    const OneRegister v = load_up_to(x + at, count);
    const OneRegister g = load_up_to(dy + at, count);
    store_up_to(dx + at, functions::leak_backward(v, g, slope), count);
    return fma(widen(at_most(v, 0)), widen(g), sums);
  }
};

// A lane for each channel, in tiles whose sums stay in the first cache.
void channels_last(const Gradients& gradients, const float* slopes, float* dslopes, size_t outer, size_t channels) {
  constexpr size_t tile = 512;
  for (size_t first = 0; first < channels; first += tile) {
    const size_t end = channels - first < tile ? channels : first + tile;
    Sums sums[tile / lanes];
    for (size_t c = first; c < end; c += lanes) {
      sums[(c - first) / lanes] = 0;
    }
    for (size_t row = 0; row < outer * channels; row += channels) {
      for (size_t c = first; c < end; c += lanes) {
        Sums& sum = sums[(c - first) / lanes];
        sum = gradients.step(row + c, end - c, load_up_to(slopes + c, end - c), sum);
      }
    }
    for (size_t c = first; c < end; c += lanes) {
      store_up_to(dslopes + c, narrow(sums[(c - first) / lanes]), end - c);
    }
  }
}

void channels_first(const Gradients& gradients, const float* slopes, float* dslopes, size_t outer, size_t channels,
                    size_t inner) {
  for (size_t channel = 0; channel < channels; ++channel) {
    const OneRegister slope = slopes[channel];
    Sums sums = 0;
    for (size_t sample = 0; sample < outer; ++sample) {
      const size_t at = (sample * channels + channel) * inner;
      for (size_t i = 0; i < inner; i += lanes) {
        sums = gradients.step(at + i, inner - i, slope, sums);
      }
    }
    double parts[lanes];
    sums.store(parts);
    double total = 0;
    for (const double part : parts) {
      total += part;
    }
    dslopes[channel] = static_cast<float>(total);
  }
}

// NOLINTNEXTLINE(readability-non-const-parameter): Gradients writes through dx.
[[gnu::flatten]] ogee_status prelu_backward(const float* x, const float* slopes, const float* dy, float* dx,
                                            float* dslopes, size_t outer, size_t channels, size_t inner) {
  if (inner == 1 && channels > 1) {
    channels_last({x, dy, dx}, slopes, dslopes, outer, channels);
  } else {
    const bool one_run = channels == 1;
    channels_first({x, dy, dx}, slopes, dslopes, one_run ? 1 : outer, channels, one_run ? outer * inner : inner);
  }
  return OGEE_OK;
}

}  // namespace

extern constinit const Tiers<PreluKernel> prelu_f32{{prelu, prelu}};
extern constinit const Tiers<PreluBackwardKernel> prelu_backward_f32{{prelu_backward, prelu_backward}};

}  // namespace ogee::OGEE_BACKEND
