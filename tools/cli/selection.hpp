// The kernels that a command line chooses.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/accuracy/measure.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::cli {

// As typed. An empty list chooses all functions, all back ends, the standard and fast tiers, and f32.
struct Selection {
  std::vector<std::string> functions;
  std::vector<std::string> backends;
  std::vector<std::string> tiers;
  std::vector<std::string> types;
  std::string parameters;
  bool backward = false;
  std::string dy;
  std::optional<std::string> runner;
  // Whether this process's back ends all come first, and the chosen ones are then the runner's.
  bool beside_local = false;
  // A user's kernel in place of ours, in the standard tier unless others are chosen.
  std::optional<std::string> library;
  std::string symbol;
};

// One task, on each chosen back end and tier.
struct Subject {
  catalogue::Task task;
  std::vector<proof::Candidate> candidates;
  std::vector<std::string> backends;  // of each candidate

  // The function's, with "_grad" after it going backward.
  [[nodiscard]] std::string name() const {
    return std::string(task.function->name) + (task.pass.backward ? "_grad" : "");
  }
};

// Refuses any bad name or parameter before work starts.
std::vector<Subject> resolve(const Selection& selection);

}  // namespace ogee::cli
