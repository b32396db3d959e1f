// Seeded inputs for f64, which has too many values to sweep. They serve any other type too.
#pragma once

#include <cstddef>

#include "tools/catalogue/task.hpp"

namespace ogee::proof {

// About count values in rising order, then NaNs. They are zeros, infinities and the ends of binades (all of
// them, from a count of 2^16); a spread over all bit patterns; the range where curves bend and tails fade,
// also at the scale of each parameter; and clusters at every distance around each boundary of the task.
// A boundary is a place where the exact result overflows, underflows, saturates, changes sign or leaves
// its domain, or where the function turns.
catalogue::Array samples(const catalogue::Task& task, std::size_t count);

}  // namespace ogee::proof
