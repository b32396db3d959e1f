// The shape of an element-wise function at its usual parameters, from the reference.
#pragma once

#include "tools/catalogue/catalogue.hpp"
#include "tools/report/report.hpp"

namespace ogee::report {

struct Domain {
  float low;
  float high;
};

Domain domain_of(const catalogue::Function& function);
Curve curve_of(const catalogue::Function& function);

// Keeps the stored figures short.
double rounded(double value, int digits);

}  // namespace ogee::report
