// `ogee bench --survey`: times the whole product quickly, and prints what is furthest behind.
#pragma once

#include <cstddef>
#include <string>

#include "bench/comparison.hpp"

namespace ogee::bench {

// Times the settings' operations, types and tiers through every interface, at a small, an odd and a large size.
// For each size it prints the `worst` gaps to a rival, to a sibling where there is no rival, and to the C call.
// Takes over the process, as a Comparison does.
void print_survey(Settings settings, const std::string& backend, std::size_t worst);

}  // namespace ogee::bench
