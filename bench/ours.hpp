// ogee as a contender, on the active back end. It lacks a job that it calls unsupported, and preparing one that it
// refuses for another cause throws std::invalid_argument.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "bench/contender.hpp"
#include "ogee/ogee.h"

namespace ogee::bench {

enum class Interface : std::uint8_t {
  c,        // each function's own entry point
  cpp,      // its overload for spans
  general,  // a plan, resolved once
};

constexpr std::string_view name_of(Interface interface) {
  return std::to_array<std::string_view>({"C", "C++", "general"})[static_cast<std::size_t>(interface)];
}

Contender our_contender(Interface interface, ogee_accuracy tier);

// The general entry point, on OpenMP threads if more than one.
Contender threaded_contender(ogee_accuracy tier, std::size_t threads);

bool has_general_form(const Job& job);

}  // namespace ogee::bench
