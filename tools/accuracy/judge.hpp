// Holds results to the bound of a tier and to the promises that every tier makes.
#pragma once

#include <optional>
#include <span>

#include "tools/accuracy/error.hpp"
#include "tools/catalogue/catalogue.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::proof {

// The error allowed is ulps ULP + tolerance (|f| where that is at least relative_from, else 1).
// Going backward that 1 is |dy|, and near a root of the derivative 2^-24 |dy| is allowed in any case.
struct Bound {
  double ulps = 0;
  double tolerance = 0;
  double relative_from = 1;
  reference::Promises promises;
  reference::Interval near_root{};
};

Bound bound_of(const catalogue::Function& function, ogee_accuracy tier);
Bound bound_of(const catalogue::Function& function, ogee_accuracy tier, const catalogue::Arguments& arguments,
               const catalogue::Pass& pass);

// The worst errors of the results y at the inputs x. Only a backward pass has dy.
Error judge(const Bound& bound, std::span<const float> x, std::span<const double> exact, std::span<const float> y,
            std::span<const float> dy = {});
Error judge(const Bound& bound, float x, double exact, float y, std::optional<float> dy = std::nullopt);

}  // namespace ogee::proof
