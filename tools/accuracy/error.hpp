// What a measurement finds.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace ogee::proof {

// The largest value of some measure of error, and an input that reaches it.
struct Worst {
  double value = 0;
  double input = NAN;  // NaN while the value is 0

  // A tie goes to the lower bit pattern, so that the order in which threads finish does not matter.
  void merge(const Worst& other) {
    const bool lower = std::bit_cast<std::uint64_t>(other.input) < std::bit_cast<std::uint64_t>(input);
    if (other.value > value || (other.value == value && value > 0 && lower)) {
      *this = other;
    }
  }
};

struct Error {
  // In units in the last place of the exact result. Infinite for a wrong NaN or a needless infinity.
  Worst ulps;
  // As a share of the tier's bound. Infinite for a broken promise: NaN, limit, range, sign of zero or order.
  Worst share;
  // Whether two results that should be monotonic are not.
  bool out_of_order = false;

  [[nodiscard]] bool within_bound() const { return share.value <= 1; }

  void merge(const Error& other) {
    ulps.merge(other.ulps);
    share.merge(other.share);
    out_of_order = out_of_order || other.out_of_order;
  }
};

}  // namespace ogee::proof
