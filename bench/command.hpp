#pragma once

#include <CLI/CLI.hpp>

namespace ogee::bench {

// Adds `ogee bench`.
void add_command(CLI::App& app);

}  // namespace ogee::bench
