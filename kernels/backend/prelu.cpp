// PReLU and its gradients, for one back end. A product of two 16-bit values is exact in f32 wherever it matters.
#include "kernels/backend/kernels.hpp"
#include "kernels/functions/relu.hpp"
#include "kernels/rows/any_type.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

using namespace rows;

template <class T>
using RealOf = typename BlockOf<T>::Element;

template <class Real>
Real slope_at(AnyInput slopes, size_t channel) {
  return slopes.type == type_of<Real> ? static_cast<const Real*>(slopes.data)[channel]
                                      : load_one<Real>(slopes.from(channel));
}

// With channels last, only f32 comes here.
template <class T, ogee_type Type>
[[gnu::flatten]] ogee_status prelu(const void* input, const void* slopes, void* output, size_t outer, size_t channels,
                                   size_t inner) {
  const auto* const x = static_cast<const T*>(input);
  auto* const y = static_cast<T*>(output);
  if (Type == OGEE_F32 && inner == 1 && channels > 1) {
    for (size_t at = 0; at < outer * channels; at += channels) {
      map_as<T>([](const auto& v, const auto& slope) { return functions::leak(v, slope); }, y + at, channels, x + at,
                slopes);
    }
    return OGEE_OK;
  }
  const size_t n = outer * channels * inner;
  const size_t run = channels == 1 ? n : inner;
  for (size_t at = 0, channel = 0; at < n; at += run, channel = channel + 1 == channels ? 0 : channel + 1) {
    const auto slope = slope_at<RealOf<T>>({slopes, Type}, channel);
    map_as<T>([slope]<class V>(const V& v) { return functions::leak(v, V(slope)); }, y + at, run, x + at);
  }
  return OGEE_OK;
}

// Up to a register of f32 elements, as AnyPlace is for the other types.
struct F32Place {
  using V = OneRegister;
  size_t at;
  size_t left;

  [[nodiscard]] V load(AnyInput array) const { return load_up_to(static_cast<const float*>(array.data) + at, left); }
  void store(AnyOutput array, const V& v) const { store_up_to(static_cast<float*>(array.data) + at, v, left); }
};

// The slopes' gradient sums dy min(x, 0) in wider numbers, where each term is exact.
template <class Place>
struct Gradients {
  using V = typename Place::V;
  using Sums = decltype(widen(V()));
  AnyInput x;
  AnyInput slopes;
  AnyInput dy;
  AnyOutput dx;
  AnyOutput dslopes;

  // A lane for each channel, in tiles whose sums stay in the first cache.
  void channels_last(size_t outer, size_t channels) const {
    constexpr size_t tile = 512;
    for (size_t first = 0; first < channels; first += tile) {
      const size_t end = channels - first < tile ? channels : first + tile;
      Unset sums[tile / V::lanes];
      for (size_t c = first; c < end; c += V::lanes) {
        sums[(c - first) / V::lanes].value = zero();
      }
      for (size_t row = 0; row < outer * channels; row += channels) {
        for (size_t c = first; c < end; c += V::lanes) {
          Sums& sum = sums[(c - first) / V::lanes].value;
          sum = step({row + c, end - c}, Place{c, end - c}.load(slopes), sum);
        }
      }
      for (size_t c = first; c < end; c += V::lanes) {
        finish({c, end - c}, sums[(c - first) / V::lanes].value);
      }
    }
  }

  void channels_first(size_t outer, size_t channels, size_t inner) const {
    for (size_t channel = 0; channel < channels; ++channel) {
      const V slope = slope_at<typename V::Element>(slopes, channel);
      Sums sums = zero();
      for (size_t sample = 0; sample < outer; ++sample) {
        const size_t at = (sample * channels + channel) * inner;
        for (size_t i = 0; i < inner; i += V::lanes) {
          sums = step({at + i, inner - i}, slope, sums);
        }
      }
      finish({channel, 1}, across<V::lanes, Addition>(sums));
    }
  }

 private:
  union Unset {
    Unset() {}  // NOLINT(modernize-use-equals-default): that would be deleted
    Sums value;
  };

  static Sums zero() { return widen(V(0)) + 0; }

  // Writes dx, and adds the place's terms to the sums.
  [[nodiscard]] Sums step(const Place& at, const V& slope, const Sums& sums) const {
    const V v = at.load(x);
    const V g = at.load(dy);
    at.store(dx, functions::leak_backward(v, g, slope));
    return fma(widen(at_most(v, 0)), widen(g), sums);
  }

  void finish(const Place& at, const Sums& sums) const {
    if constexpr (std::is_same_v<Place, AnyPlace<float>>) {
      at.store(dslopes, narrow_to_odd(sums));
    } else {
      at.store(dslopes, narrow(sums));
    }
  }
};

template <class Place>
[[gnu::flatten]] ogee_status prelu_backward(ogee_type type, const void* x, const void* slopes, const void* dy, void* dx,
                                            void* dslopes, size_t outer, size_t channels, size_t inner) {
  type = std::is_same_v<Place, AnyPlace<float>> ? type : type_of<typename Place::V::Element>;
  const Gradients<Place> gradients{{x, type}, {slopes, type}, {dy, type}, {dx, type}, {dslopes, type}};
  if (inner == 1 && channels > 1) {
    gradients.channels_last(outer, channels);
  } else {
    const bool one_run = channels == 1;
    gradients.channels_first(one_run ? 1 : outer, channels, one_run ? outer * inner : inner);
  }
  return OGEE_OK;
}

}  // namespace

#define OGEE_TYPED(type, Type, Place)                                                   \
  extern constinit const Tiers<PreluKernel> prelu_##type{{prelu<element::type, Type>}}; \
  extern constinit const Tiers<PreluBackwardKernel> prelu_backward_##type{{prelu_backward<Place>}};
OGEE_TYPED(f32, OGEE_F32, F32Place)
OGEE_TYPED(f64, OGEE_F64, AnyPlace<double>)
OGEE_TYPED(f16, OGEE_F16, AnyPlace<float>)
OGEE_TYPED(bf16, OGEE_BF16, AnyPlace<float>)

}  // namespace ogee::OGEE_BACKEND
