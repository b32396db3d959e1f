#pragma once

#include <CLI/CLI.hpp>

namespace ogee::report {

// Adds `ogee report` and `ogee compare`. They clear the flags on finding a result past its bound, or a regression.
void add_commands(CLI::App& app, bool& within_bound, bool& no_regression);

}  // namespace ogee::report
