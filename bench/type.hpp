// The element types that can be timed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ogee::bench {

// In the order of ogee_type.
enum class Type : std::uint8_t { f32, f64, f16, bf16 };

inline constexpr std::array float_types{Type::f32, Type::f64, Type::f16, Type::bf16};

constexpr std::string_view name_of(Type type) {
  return std::to_array<std::string_view>({"f32", "f64", "f16", "bf16"})[static_cast<std::size_t>(type)];
}

constexpr std::size_t size_of(Type type) {
  return std::to_array<std::size_t>({4, 8, 2, 2})[static_cast<std::size_t>(type)];
}

}  // namespace ogee::bench
