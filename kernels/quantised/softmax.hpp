// Softmax of bytes, in f32.
//
// An element d steps below its row's largest has the term 2^(64 - d scale log2(e)), which stops falling at 2^-110. So
// all terms and sums are normal floats, and one that has stopped is under 2^-25 steps at any output scale.
//
// Relative errors: the exponent's roundings 2e-5, the power 4e-6, and a batch's sum 2e-5 before it joins the rest in
// f64. A result that does not saturate is at most 255 steps, so it is within 0.52 of a step once rounded.
#pragma once

#include <numbers>

#include "kernels/math/exp.hpp"
#include "kernels/quantised/lookup.hpp"

namespace ogee::OGEE_BACKEND::quantised {

// The floats of a register of bytes, and of its first quarter.
using Whole = Floats<byte_lanes>;
using Quarter = Floats<byte_lanes / 4>;

// Each byte in the low 8 bits of a lane. A Whole's i-th register takes the i-th byte of every four.
template <class V>
auto unpack(Bytes x) {
  using Bits = typename V::Bits;
  using Words = Register<std::uint32_t>;
  if constexpr (V::registers == 1) {
    OGEE_EACH_REGISTER(Bits, native::widen_quarter(x));
  } else {
    OGEE_EACH_REGISTER(Bits, (native::words_of(x) >> static_cast<int>(8 * i)) & Words(255));
  }
}

template <class V>
Bytes pack(const V& x) {
  if constexpr (V::registers == 1) {
    return native::narrow_to_quarter(x.bits().part[0]);
  } else {
    const auto low = x.bits() & 255U;
    return native::bytes_of(low.part[0] | (low.part[1] << 8) | (low.part[2] << 16) | (x.bits().part[3] << 24));
  }
}

// The lane of a register of bytes from which each float comes.
template <class V>
constexpr auto origins = [] {
  std::array<float, V::lanes> lanes{};
  for (size_t i = 0; i < V::lanes; ++i) {
    const size_t lane = i % Quarter::lanes * V::registers + i / Quarter::lanes;
    lanes[i] = static_cast<float>(lane);
  }
  return lanes;
}();

template <class V>
Register<float> sum_of_registers(const V& x) {
  return fold(x, [](const auto& a, const auto& b) { return a + b; });
}

template <size_t Width = Quarter::lanes / 2, class R>
float sum_of_lanes(R x) {
  if constexpr (Width == 0) {
    float first = 0;
    __builtin_memcpy(&first, &x, sizeof first);
    return first;
  } else {
    const auto halves = native::exchange<Width>(x, x);
    return sum_of_lanes<Width / 2>(halves[0] + halves[1]);
  }
}

class Softmax {
 public:
  Softmax(const ogee_quantisation& input, const ogee_quantisation& output)
      : sign_bit_(input.type == OGEE_INT8 ? 128 : 0),
        // At any greater scale, one step already takes a term to its floor.
        fall_(-(input.scale < 256 ? input.scale : 256) * std::numbers::log2e_v<float>),
        steps_in_one_(1.0 / static_cast<double>(output.scale)),
        zero_(rounder + static_cast<float>(output.zero_point)),
        highest_(rounder + (output.type == OGEE_INT8 ? 127.0F : 255.0F)) {}

  // A row that fits in V stays in registers.
  template <class V>
  void short_row(const std::uint8_t* x, std::uint8_t* y, size_t cols) const {
    const Bytes row = native::load_few(x, cols);
    const auto terms = terms_of<V>(row, native::largest(row ^ sign_bit_) ^ sign_bit_);
    const float sum = sum_of_lanes(sum_of_registers(only_first(terms, cols)));
    native::store_few(y, quantise(terms, factor_for(sum)), cols);
  }

  // A row of one batch keeps its terms. A longer one has many more elements than a table has entries.
  void long_row(const std::uint8_t* x, std::uint8_t* y, size_t cols) const {
    const Bytes top = largest_of(x, cols);
    alignas(64) float terms[batch];
    double sum = 0;
    for (size_t at = 0; at < cols; at += batch) {
      sum += static_cast<double>(store_terms(x + at, terms, cols - at < batch ? cols - at : batch, top));
    }
    const float factor = factor_for(sum);
    if (cols <= batch) {
      store_results(terms, y, cols, factor);
      return;
    }
    ogee_table table;
    for (size_t at = 0; at < sizeof table; at += byte_lanes) {
      store_bytes(table.entries + at, quantise(terms_of<Whole>(load_bytes(every_byte.entries + at), top), factor));
    }
    look_up(table.entries, x, y, cols);
  }

 private:
  static constexpr size_t batch = 1024;

  [[nodiscard]] Bytes largest_of(const std::uint8_t* x, size_t n) const {
    Bytes top = load_bytes(x + n - byte_lanes) ^ sign_bit_;
    for (size_t at = 0; at + byte_lanes < n; at += byte_lanes) {
      const Bytes next = load_bytes(x + at) ^ sign_bit_;
      top = next > top ? next : top;
    }
    return native::largest(top) ^ sign_bit_;
  }

  // The difference of two bytes of either type fits in an unsigned one.
  template <class V>
  [[nodiscard]] V terms_of(Bytes x, Bytes top) const {
    const V below = V::from_bits(unpack<V>(top - x) | V(rounder).bits()) - rounder;
    const V exponent = at_least(fma(below, fall_, 64), -110);
    if constexpr (native::has_scale) {
      return scaled(polynomial(tables::exp2_fraction, fractional(exponent)), exponent);
    } else {
      const auto [n, rest] = split_exp_fast(exponent, std::numbers::ln2);
      return power(n) * rest;
    }
  }

  template <class V>
  static V only_first(const V& terms, size_t count) {
    return where(V::load(origins<V>.data()) < static_cast<float>(static_cast<int>(count)), terms);
  }

  // Returns their sum.
  float store_terms(const std::uint8_t* x, float* terms, size_t n, Bytes top) const {
    Register<float> sum(0);
    size_t at = 0;
    for (; at + byte_lanes <= n; at += byte_lanes) {
      const auto some = terms_of<Whole>(load_bytes(x + at), top);
      some.store(terms + at);
      sum = sum + sum_of_registers(some);
    }
    for_rest(n - at, [&]<class V>(size_t count) {
      const auto some = terms_of<V>(native::load_few(x + at, count), top);
      some.store(terms + at);
      sum = sum + sum_of_registers(only_first(some, count));
    });
    return sum_of_lanes(sum);
  }

  void store_results(const float* terms, std::uint8_t* y, size_t n, float factor) const {
    size_t at = 0;
    for (; at + byte_lanes <= n; at += byte_lanes) {
      store_bytes(y + at, quantise(Whole::load(terms + at), factor));
    }
    for_rest(n - at,
             [&]<class V>(size_t count) { native::store_few(y + at, quantise(V::load(terms + at), factor), count); });
  }

  template <class Use>
  static void for_rest(size_t count, const Use& use) {
    if (count > Quarter::lanes) {
      use.template operator()<Whole>(count);
    } else if (count != 0) {
      use.template operator()<Quarter>(count);
    }
  }

  [[nodiscard]] float factor_for(double sum) const { return static_cast<float>(steps_in_one_ / sum); }

  // The addition rounds, and leaves the byte of either type in the low bits.
  template <class V>
  [[nodiscard]] Bytes quantise(const V& terms, float factor) const {
    return pack(at_most(fma(terms, factor, zero_), highest_));
  }

  std::uint8_t sign_bit_;
  float fall_;
  double steps_in_one_;
  float zero_;
  float highest_;
};

}  // namespace ogee::OGEE_BACKEND::quantised
