// What each tier allows in each type.
#pragma once

#include <optional>

#include "tools/catalogue/task.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::proof {

// The error allowed is ulps ULP + tolerance (|f| where that is at least relative_from, else 1).
// Going backward that 1 is |dy|, and near a root of the derivative root_tolerance |dy| is allowed in any case.
struct Bound {
  double ulps = 0;
  double tolerance = 0;
  double relative_from = 1;
  reference::Promises promises;
  reference::Interval near_root{};
  std::optional<reference::Course> course = std::nullopt;  // if the results must be monotonic
  ogee_type type = OGEE_F32;

  [[nodiscard]] double root_tolerance() const { return type == OGEE_F64 ? 0x1p-53 : 0x1p-24; }
};

// Of a result that is no product and has no promises.
Bound plain_bound(ogee_type type, ogee_accuracy tier);
Bound bound_of(const catalogue::Task& task, ogee_accuracy tier);

// The same for f32.
inline Bound bound_of(const catalogue::Function& function, ogee_accuracy tier, const catalogue::Arguments& arguments,
                      const catalogue::Pass& pass) {
  return bound_of({function, arguments, pass}, tier);
}

}  // namespace ogee::proof
