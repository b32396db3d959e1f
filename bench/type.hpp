// The element types that can be timed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ogee::bench {

// The first four are in the order of ogee_type.
enum class Type : std::uint8_t { f32, f64, f16, bf16, int8, uint8 };

inline constexpr std::array float_types{Type::f32, Type::f64, Type::f16, Type::bf16};
inline constexpr std::array all_types{Type::f32, Type::f64, Type::f16, Type::bf16, Type::int8, Type::uint8};

constexpr std::string_view name_of(Type type) {
  return std::to_array<std::string_view>(
      {"f32", "f64", "f16", "bf16", "int8", "uint8"})[static_cast<std::size_t>(type)];
}

constexpr std::size_t size_of(Type type) {
  return std::to_array<std::size_t>({4, 8, 2, 2, 1, 1})[static_cast<std::size_t>(type)];
}

constexpr bool is_quantised(Type type) { return type >= Type::int8; }

// A quantised q stands for scale (q - zero_point).
struct Quantisation {
  float scale;
  int zero_point;
};

// Of all values but probabilities, which span the type.
constexpr Quantisation usual_quantisation(Type type) { return {1.0F / 16, type == Type::int8 ? 0 : 128}; }
constexpr Quantisation probability_quantisation(Type type) { return {1.0F / 256, type == Type::int8 ? -128 : 0}; }

}  // namespace ogee::bench
