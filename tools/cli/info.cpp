#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/catalogue/catalogue.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/cli/commands.hpp"

namespace ogee::cli {

void info() {
  fmt::print("ogee {}\nback ends: {}\nactive:    {}\ntiers:    ", ogee_version(), fmt::join(catalogue::backends(), " "),
             ogee_active_isa());
  for (const ogee_accuracy tier : catalogue::all_tiers) {
    fmt::print(" {}", catalogue::tier_name(tier));
  }
  fmt::print("\ntypes:    ");
  for (const catalogue::Format& format : catalogue::formats) {
    fmt::print(" {}", format.name);
  }
  constexpr auto row = "{:<23}{:<30}{}\n";
  fmt::print("\n\n");
  fmt::print(row, "function", "usual parameters", "formula");
  for (const catalogue::Function& function : catalogue::functions()) {
    fmt::print(row, function.name, catalogue::format_parameters({function, OGEE_F32}), function.formula);
  }
  fmt::print("\ns(x) is 1 / (1 + e^-x), and Phi is the standard normal CDF.\n");
}

}  // namespace ogee::cli
