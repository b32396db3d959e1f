// Arrays of any element type, and errors in that type's ULP.
#pragma once

#include <limits>
#include <memory>

#include "tests/support/guarded.hpp"
#include "tests/support/rows.hpp"

namespace ogee::test {

using Doubles = std::vector<double>;

struct Format {
  ogee_type type;
  std::size_t size;
  int digits;
  int max_exponent;

  // |y - exact| in ULP of max(|exact|, least). An infinity counts as the value after the largest.
  template <class Wide>
  [[nodiscard]] double ulps(double y, Wide exact, double least = 0) const {
    if (std::isnan(y) || std::isnan(exact)) {
      return std::isnan(y) && std::isnan(exact) ? 0 : HUGE_VAL;
    }
    const Wide top = std::ldexp(Wide{1}, max_exponent);
    const Wide wanted = std::clamp(exact, -top, top);
    const Wide unit = std::max({std::abs(wanted), Wide{std::isfinite(least) ? least : 0}, 4 / top});
    return static_cast<double>(
        std::ldexp(std::abs(std::clamp<Wide>(y, -top, top) - wanted), digits - 1 - std::ilogb(unit)));
  }
};

constexpr Format formats[] = {
    {OGEE_F32, 4, 24, 128}, {OGEE_F64, 8, 53, 1024}, {OGEE_F16, 2, 11, 16}, {OGEE_BF16, 2, 8, 128}};

template <class T>
constexpr Format format_of = formats[sizeof(T) == sizeof(float) ? OGEE_F32 : OGEE_F64];
template <>
inline constexpr Format format_of<f16> = formats[OGEE_F16];
template <>
inline constexpr Format format_of<bf16> = formats[OGEE_BF16];

// The type of the parameters that go with elements of T.
template <class T>
using RealOf = std::conditional_t<std::is_same_v<T, double>, double, float>;

// Values rounded to a type, in memory that ends at a guard page.
class Array {
 public:
  Array(const Format& format, const Doubles& values)
      : type_(format.type),
        size_(values.size()),
        memory_(std::make_unique<Guarded>(2 * size_)),
        data_(reinterpret_cast<std::byte*>(std::to_address(memory_->all().end())) - size_ * format.size) {
    convert(OGEE_F64, values.data(), type_, data_);
  }

  [[nodiscard]] void* data() const { return data_; }

  template <class T>
  [[nodiscard]] std::span<T> as() const {
    return {static_cast<T*>(data_), size_};
  }

  template <class Real = double>
  [[nodiscard]] std::vector<Real> values() const {
    std::vector<Real> wide(size_);
    convert(type_, data_, format_of<Real>.type, wide.data());
    return wide;
  }

 private:
  void convert(ogee_type from_type, const void* from, ogee_type to_type, void* to) const {
    const ogee_request request{"identity", from_type, to_type, OGEE_FORWARD, OGEE_STANDARD, nullptr, 0};
    const ogee_operands operands{1, size_, {from, 0}, {}, {}, nullptr, nullptr, {to, 0}, {}, 0, 0};
    REQUIRE(ogee_apply(&request, &operands, nullptr) == OGEE_OK);
  }

  ogee_type type_;
  std::size_t size_;
  std::unique_ptr<Guarded> memory_;
  void* data_;
};

// Uses all the bits of a double, and keeps ties.
inline Doubles refined(const Floats& values, double factor = 1) {
  Doubles result(values.size());
  std::ranges::transform(values, result.begin(), [&](double value) { return value * factor * (1 + 1e-9 / 3); });
  return result;
}

// Which NaN comes out is not promised.
inline bool same_values(const Doubles& a, const Doubles& b) {
  return std::ranges::equal(a, b, [](double u, double v) { return u == v || (std::isnan(u) && std::isnan(v)); });
}

}  // namespace ogee::test
