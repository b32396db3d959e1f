// ogee: vectorised activation kernels. The C++ interface, over spans and contiguous ranges.
//
//   ogee::gelu(x, y);
//   ogee::elu(x, y, 0.5F, ogee::fast);
//
// A refused call throws ogee::error and has written nothing. Built without exceptions, it prints the
// cause and aborts; the C interface returns a status instead.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "ogee/ogee.h"

namespace ogee {

using accuracy = ogee_accuracy;
inline constexpr accuracy standard = OGEE_STANDARD;
inline constexpr accuracy fast = OGEE_FAST;
inline constexpr accuracy strict = OGEE_STRICT;

class error : public std::invalid_argument {
 public:
  error(const char* call, ogee_status status)
      : std::invalid_argument(std::string("ogee::") + call + ": " + ogee_status_message(status)), status_(status) {}
  [[nodiscard]] ogee_status status() const noexcept { return status_; }

 private:
  ogee_status status_;
};

namespace detail {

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

// y[i] = f(x[i]) for each function f that functions.def lists with its formula and parameters.
#define OGEE_FUNCTION(name, ...)                                                                                      \
  inline void name(std::span<const float> x, std::span<float> y,                                                      \
                   OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) accuracy tier = standard) {                     \
    detail::check_lengths(#name, x.size() == y.size());                                                               \
    detail::check(#name,                                                                                              \
                  ogee_##name##_f32(x.data(), y.data(), x.size(), OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier)); \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION

// Leaky ReLU with a slope for each channel of x, whose shape is (any, slopes.size(), inner).
inline void prelu(std::span<const float> x, std::span<const float> slopes, std::span<float> y, std::size_t inner = 1,
                  accuracy tier = standard) {
  const std::size_t outer = slopes.empty() || inner == 0 ? 0 : x.size() / slopes.size() / inner;
  detail::check_lengths("prelu", x.size() == y.size() && outer * slopes.size() * inner == x.size());
  detail::check("prelu", ogee_prelu_f32(x.data(), slopes.data(), y.data(), outer, slopes.size(), inner, tier));
}

}  // namespace ogee
