// Gathers a report from the accuracy tools and the benchmark.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/report/report.hpp"

namespace ogee::report {

// As typed. An empty list chooses the default.
struct Scope {
  std::vector<std::string> functions;
  std::vector<std::string> backends;
  std::vector<std::string> types;
  std::vector<std::string> tiers;
};

// Refuses bad names, then calls on_start, and then measures, with progress on standard error.
Report measure(const Scope& scope, const std::function<void()>& on_start);

}  // namespace ogee::report
