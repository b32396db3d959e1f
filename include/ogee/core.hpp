// Accuracy tiers, errors and the choice of back end, for C++.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "ogee/core.h"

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

}  // namespace ogee
