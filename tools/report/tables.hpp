// A report's figures as tables of plain text, which the page and the Markdown both show.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/report/report.hpp"

namespace ogee::report {

using Cells = std::vector<std::string>;

struct Table {
  std::string title;
  Cells head;
  std::vector<Cells> rows;
};

// One back end and type.
struct View {
  std::string backend;
  std::string type;
  Table summary;                           // a row for each function
  std::map<std::string, Table> functions;  // a row for each kernel
};

struct Tables {
  Table machine;
  Table overview;  // a row for each back end, type and tier
  std::vector<std::string> notes;
  std::vector<View> views;
};

Tables tabulate(const Report& report);

// To three significant digits; "-" for NaN.
std::string figure(Real real);
// Such as 100, 16K or 8M.
std::string size_name(std::uint64_t size);

}  // namespace ogee::report
