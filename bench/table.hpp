// The table that `ogee bench` prints. Its columns have fixed widths, so that it can grow as results arrive.
#pragma once

#include <span>
#include <string_view>

#include "bench/comparison.hpp"

namespace ogee::bench {

// The method, the rivals with their versions, and the columns' names.
void print_heading(const Settings& settings, std::span<const Contender> rivals);

// The rows, with the geometric mean and the least of each tier's ratios: for each function over its row
// lengths, and over each type. A row that no rival has is in neither.
void print_rows(const Settings& settings, std::string_view backend, std::span<const Row> rows);

}  // namespace ogee::bench
