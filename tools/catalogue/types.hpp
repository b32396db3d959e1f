// The element types, and arrays whose type is chosen at run time. A double holds any value of any of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ogee/core.h"

namespace ogee::catalogue {

// An IEEE 754 binary format.
struct Format {
  std::string_view name;
  std::size_t bytes;
  int digits;  // of the significand, with its hidden bit
  double epsilon;
  double smallest_normal;

  [[nodiscard]] constexpr int bits() const { return 8 * static_cast<int>(bytes); }
  [[nodiscard]] constexpr std::uint64_t sign_bit() const { return std::uint64_t{1} << (bits() - 1); }
  [[nodiscard]] constexpr std::uint64_t infinity_bits() const {
    return sign_bit() - (std::uint64_t{1} << (digits - 1));
  }
  [[nodiscard]] constexpr double smallest() const { return smallest_normal * epsilon; }
  [[nodiscard]] constexpr double top_binade() const { return 2 / smallest_normal; }
  [[nodiscard]] constexpr double largest() const { return top_binade() * (2 - epsilon); }

  [[nodiscard]] double decode(std::uint64_t pattern) const;
  // Both go to the nearest value, and a tie to the even one.
  [[nodiscard]] std::uint64_t encode(double value) const;
  [[nodiscard]] double round(double value) const { return decode(encode(value)); }
};

inline constexpr std::array types{OGEE_F32, OGEE_F64, OGEE_F16, OGEE_BF16};
inline constexpr std::array<Format, 4> formats{{{"f32", 4, 24, 0x1p-23, 0x1p-126},
                                                {"f64", 8, 53, 0x1p-52, 0x1p-1022},
                                                {"f16", 2, 11, 0x1p-10, 0x1p-14},
                                                {"bf16", 2, 8, 0x1p-7, 0x1p-126}}};
constexpr const Format& format_of(ogee_type type) { return formats.at(type); }
constexpr ogee_type parameter_type(ogee_type type) { return type == OGEE_F64 ? OGEE_F64 : OGEE_F32; }

// Calls visitor with a zero of the unsigned type that is as wide as the element type.
template <class Visitor>
auto visit_width(ogee_type type, Visitor visitor) {
  if (type == OGEE_F64) {
    return visitor(std::uint64_t{});
  }
  return type == OGEE_F32 ? visitor(std::uint32_t{}) : visitor(std::uint16_t{});
}

// Values that someone else owns.
class View {
 public:
  View() = default;
  View(ogee_type type, const void* data, std::size_t size)
      : type_(type), data_(static_cast<const std::byte*>(data)), size_(size) {}
  View(const float* data, std::size_t size) : View(OGEE_F32, data, size) {}
  View(const double* data, std::size_t size) : View(OGEE_F64, data, size) {}
  template <std::ranges::contiguous_range Range>
    requires std::is_floating_point_v<std::ranges::range_value_t<Range>>
  View(const Range& values) : View(values.data(), values.size()) {}  // NOLINT(google-explicit-constructor)

  [[nodiscard]] ogee_type type() const { return type_; }
  [[nodiscard]] const std::byte* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * format_of(type_).bytes; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] View part(std::size_t first, std::size_t count) const {
    return {type_, data_ + (first * format_of(type_).bytes), count};
  }

  [[nodiscard]] std::uint64_t bits(std::size_t i) const;
  double operator[](std::size_t i) const { return format_of(type_).decode(bits(i)); }
  // Writes size() doubles.
  void widen(double* values) const;

 private:
  ogee_type type_ = OGEE_F32;
  const std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

bool same_bits(View a, View b);

class Array {
 public:
  Array(ogee_type type, std::size_t size) : type_(type), bytes_(size * format_of(type).bytes) {}
  // A copy, rounded if the types differ.
  Array(ogee_type type, View values);

  operator View() const { return {type_, data(), size()}; }  // NOLINT(google-explicit-constructor)
  [[nodiscard]] View view() const { return *this; }
  [[nodiscard]] std::byte* data() { return bytes_.data(); }
  [[nodiscard]] const std::byte* data() const { return bytes_.data(); }
  [[nodiscard]] std::size_t size() const { return bytes_.size() / format_of(type_).bytes; }
  double operator[](std::size_t i) const { return view()[i]; }

  void set_bits(std::size_t i, std::uint64_t pattern);
  void set(std::size_t i, double value) { set_bits(i, format_of(type_).encode(value)); }

 private:
  ogee_type type_;
  std::vector<std::byte> bytes_;
};

// The i-th element of raw memory, as a type of the elements' width.
template <class T>
T load(const void* data, std::size_t i) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(data) + (i * sizeof(T)), sizeof(T));
  return value;
}

template <class T>
void store(void* data, std::size_t i, T value) {
  std::memcpy(static_cast<std::byte*>(data) + (i * sizeof(T)), &value, sizeof(T));
}

}  // namespace ogee::catalogue
