// Markdown, with its columns lined up so that it also reads in a terminal.
#pragma once

#include <string>
#include <string_view>

#include "tools/report/report.hpp"
#include "tools/report/tables.hpp"

namespace ogee::report {

// One line that shows as the text itself, with a space for each control character.
std::string markdown(std::string_view text);
// Without its title.
std::string markdown(const Table& table);
std::string markdown(const Report& report, const Tables& tables);

}  // namespace ogee::report
