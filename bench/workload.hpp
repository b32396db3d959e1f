// The arrays that every contender works on at one size.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "bench/contender.hpp"

namespace ogee::bench {

struct Placement {
  bool unaligned = false;
  bool in_place = false;
};

class Workload {
 public:
  Workload(std::span<const float> values, Placement placement);
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;

  // The calls of one pass; none if the contender lacks the function. Out of place there is one. In
  // place a call spoils its input, so a pass covers several copies, enough to time between restores.
  [[nodiscard]] std::vector<Call> prepare(const Contender& contender, std::string_view function,
                                          Arguments arguments) const;
  // Fills every output with the input values.
  void restore() const;

  [[nodiscard]] std::size_t size() const { return x_.size(); }
  [[nodiscard]] bool in_place() const { return in_place_; }

 private:
  std::vector<float> memory_;
  std::span<float> x_;
  std::vector<float*> outputs_;
  bool in_place_;
};

}  // namespace ogee::bench
