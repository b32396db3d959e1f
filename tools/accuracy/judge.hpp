// Holds results to the bound of a tier and to the promises that every tier makes.
#pragma once

#include <span>

#include "tools/accuracy/error.hpp"
#include "tools/catalogue/catalogue.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::proof {

// The error allowed is ulps ULP + tolerance (|f| where that is at least relative_from, else 1).
struct Bound {
  double ulps = 0;
  double tolerance = 0;
  double relative_from = 1;
  reference::Promises promises;
};

Bound bound_of(const catalogue::Function& function, ogee_accuracy tier);

// The worst errors of the results y at the inputs x.
Error judge(const Bound& bound, std::span<const float> x, std::span<const double> exact, std::span<const float> y);
Error judge(const Bound& bound, float x, double exact, float y);

}  // namespace ogee::proof
