#include "tools/catalogue/types.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ogee::catalogue {

double Format::decode(std::uint64_t pattern) const {
  if (bytes == sizeof(double)) {
    return std::bit_cast<double>(pattern);
  }
  const std::uint64_t size = pattern & ~sign_bit();
  const std::uint64_t hidden_bit = std::uint64_t{1} << (digits - 1);
  double value = size == infinity_bits() ? HUGE_VAL : NAN;
  if (size < hidden_bit) {
    value = static_cast<double>(size) * smallest();
  } else if (size < infinity_bits()) {
    value =
        std::bit_cast<double>(((size - hidden_bit) << (53 - digits)) + std::bit_cast<std::uint64_t>(smallest_normal));
  }
  return size == pattern ? value : -value;
}

std::uint64_t Format::encode(double value) const {
  if (bytes == sizeof(double)) {
    return std::bit_cast<std::uint64_t>(value);
  }
  const std::uint64_t sign = std::signbit(value) ? sign_bit() : 0;
  if (!std::isfinite(value)) {
    return sign | infinity_bits() | (std::isnan(value) ? std::uint64_t{1} << (digits - 2) : 0);
  }
  // The hidden bit adds 1 to the exponent's field, and so does a significand that rounds up to 2.
  const int exponent = std::ilogb(std::max(std::abs(value), smallest_normal));
  const auto significand =
      static_cast<std::uint64_t>(std::nearbyint(std::scalbn(std::abs(value), digits - 1 - exponent)));
  const auto binades = static_cast<std::uint64_t>(exponent - std::ilogb(smallest_normal));
  return sign | std::min((binades << (digits - 1)) + significand, infinity_bits());
}

std::uint64_t View::bits(std::size_t i) const {
  return visit_width(type_, [&]<class Bits>(Bits) { return std::uint64_t{load<Bits>(data_, i)}; });
}

void View::widen(double* values) const {
  if (type_ == OGEE_F32) {
    for (std::size_t i = 0; i < size_; ++i) {
      values[i] = load<float>(data_, i);
    }
  } else {
    for (std::size_t i = 0; i < size_; ++i) {
      values[i] = (*this)[i];
    }
  }
}

bool same_bits(View a, View b) {
  return a.size() == b.size() &&
         (a.empty() || (a.type() == b.type() && std::memcmp(a.data(), b.data(), a.bytes()) == 0));
}

Array::Array(ogee_type type, View values) : Array(type, values.size()) {
  if (type == values.type()) {
    std::copy_n(values.data(), values.bytes(), data());
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    set(i, values[i]);
  }
}

void Array::set_bits(std::size_t i, std::uint64_t pattern) {
  visit_width(type_, [&]<class Bits>(Bits) { store(data(), i, static_cast<Bits>(pattern)); });
}

}  // namespace ogee::catalogue
