#pragma once

#include <string>

#include "tools/report/report.hpp"
#include "tools/report/tables.hpp"

namespace ogee::report {

// The files of page/ and the plotting library, as one HTML document with the data inside it.
std::string page(const Report& report, const Tables& tables);

}  // namespace ogee::report
