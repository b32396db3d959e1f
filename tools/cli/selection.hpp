// The kernels that a command line chooses.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/accuracy/measure.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::cli {

// As typed. An empty list chooses all.
struct Selection {
  std::vector<std::string> functions;
  std::vector<std::string> backends;
  std::vector<std::string> tiers;
  std::string parameters;
  bool backward = false;
  std::string dy;
  std::optional<std::string> runner;
};

// One function, on each chosen back end and tier.
struct Subject {
  const catalogue::Function* function;
  catalogue::Arguments arguments;
  catalogue::Pass pass;
  std::vector<proof::Candidate> candidates;
  std::vector<std::string> backends;  // of each candidate

  // The function's, with "_grad" after it going backward.
  [[nodiscard]] std::string name() const { return std::string(function->name) + (pass.backward ? "_grad" : ""); }
};

// Refuses any bad name or parameter before work starts.
std::vector<Subject> resolve(const Selection& selection);

}  // namespace ogee::cli
