// Accuracy tiers, errors and the choice of back end, for C++.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#include "ogee/core.h"

namespace ogee {

using accuracy = ogee_accuracy;
inline constexpr accuracy standard = OGEE_STANDARD;
inline constexpr accuracy fast = OGEE_FAST;
inline constexpr accuracy strict = OGEE_STRICT;

// The 16-bit element types.
struct f16 {
  std::uint16_t bits;
};
struct bf16 {
  std::uint16_t bits;
};

class error : public std::invalid_argument {
 public:
  error(const char* call, ogee_status status)
      : std::invalid_argument(std::string("ogee::") + call + ": " + ogee_status_message(status)), status_(status) {}
  [[nodiscard]] ogee_status status() const noexcept { return status_; }

 private:
  ogee_status status_;
};

namespace detail {

// The element type of each suffix, and its spans.
using type_f32 = float;
using type_f64 = double;
using type_f16 = f16;
using type_bf16 = bf16;
#define OGEE_IN(type) std::span<const detail::type_##type>
#define OGEE_OUT(type) std::span<detail::type_##type>

// A span's elements, as the C interface takes them.
template <class T>
auto* data(std::span<T> values) {
  if constexpr (std::is_class_v<T>) {
    return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const std::uint16_t, std::uint16_t>*>(values.data());
  } else {
    return values.data();
  }
}

[[noreturn]] inline void refuse(const char* call, ogee_status status) {
#ifdef __cpp_exceptions
  throw error(call, status);
#else
  std::fprintf(stderr, "%s\n", error(call, status).what());
  std::abort();
#endif
}

inline void check(const char* call, ogee_status status) {
  if (status != OGEE_OK) [[unlikely]] {
    refuse(call, status);
  }
}

inline void check_lengths(const char* call, bool match) { check(call, match ? OGEE_OK : OGEE_LENGTH_MISMATCH); }

}  // namespace detail

inline std::string_view active_isa() { return ogee_active_isa(); }
inline void set_isa(const std::string& name) { detail::check("set_isa", ogee_set_isa(name.c_str())); }

}  // namespace ogee
