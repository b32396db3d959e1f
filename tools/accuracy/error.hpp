// What a measurement finds.
#pragma once

#include <cmath>

namespace ogee::proof {

// The largest value of some measure of error, and the first input that reaches it.
struct Worst {
  double value = 0;
  float input = NAN;  // NaN too while the value is 0
};

struct Error {
  // In units in the last place of the exact result. Infinite if only one of the two is NaN.
  Worst ulps;
  // As a share of the tier's bound. Infinite for a broken promise: NaN, limit, range or sign of zero.
  Worst share;

  [[nodiscard]] bool within_bound() const { return share.value <= 1; }
};

}  // namespace ogee::proof
