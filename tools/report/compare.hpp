// What changed in ogee's kernels between two reports.
#pragma once

#include <string>
#include <vector>

#include "tools/report/report.hpp"
#include "tools/report/tables.hpp"

namespace ogee::report {

struct Changes {
  std::vector<std::string> notes;  // what was compared, and what was not
  Table regressions;
  Table improvements;
};

// A time counts as changed if it moved by more than the tolerance, a fraction, on top of the noise of both
// runs and the drift of the machine. Throws std::runtime_error if the reports share no kernel of ogee's.
Changes compare(const Report& before, const Report& after, double tolerance);

}  // namespace ogee::report
