// How the command writes an error.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "tools/accuracy/error.hpp"

namespace ogee::cli {

inline std::string figure(const proof::Worst& worst) {
  return worst.value < 1e4 ? fmt::format("{:.3f}", worst.value) : fmt::format("{:.2e}", worst.value);
}

inline std::string_view verdict(const proof::Error& error) {
  if (error.out_of_order) {
    return "FAIL: not monotonic";
  }
  return error.within_bound() ? "ok" : "FAIL";
}

}  // namespace ogee::cli
