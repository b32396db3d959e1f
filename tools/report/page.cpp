#include "tools/report/page.hpp"

#include <string_view>

#include "tools/report/json.hpp"

namespace ogee::report {

std::string page(const Report& report, const Tables& tables) {
  std::string html =
#include "page.inc"
      ;
  // Only '<' can end the script element that holds the data, and in JSON it occurs only inside strings.
  std::string data;
  for (const char c : format_json(report, tables)) {
    data += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  }
  constexpr std::string_view slot = "{{data}}";
  return html.replace(html.find(slot), slot.size(), data);
}

}  // namespace ogee::report
