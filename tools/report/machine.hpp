#pragma once

#include "tools/report/report.hpp"

namespace ogee::report {

// It leaves out the host's name, since reports get shared.
Machine this_machine();

}  // namespace ogee::report
