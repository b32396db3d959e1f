// The stored form of a report. Only json.cpp sees the JSON library, which is slow to compile.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/report/report.hpp"
#include "tools/report/tables.hpp"

namespace ogee::report {

// Every file of a report has this in its first line.
inline constexpr std::string_view format_name = "ogee report";
// Raised when a member is removed or changes its meaning. Each earlier version must still be read.
inline constexpr int format_version = 1;

std::string format_json(const Report& report);
// What the page's script is given.
std::string format_json(const Report& report, const Tables& tables);

// Throws std::runtime_error, with the cause, for text that is damaged, foreign or from a later release.
Report parse_json(std::string_view text);

}  // namespace ogee::report
