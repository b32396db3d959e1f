// The arrays that every contender works on.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "bench/contender.hpp"
#include "bench/values.hpp"

namespace ogee::bench {

struct Placement {
  bool unaligned = false;
  bool in_place = false;
};

class Workload {
 public:
  Workload(Shape shape, Type type, const Operands& operands, Placement placement);
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;

  // The calls of one pass; none if the contender lacks the function. Out of place there is one. In
  // place a call spoils its input, so a pass covers several copies, enough to time between restores.
  [[nodiscard]] std::vector<Call> prepare(const Contender& contender, Job job) const;
  // Runs a job off the clock, and returns it with its unspoilt inputs and its results.
  [[nodiscard]] Job run_once(const Contender& contender, Job job) const;
  // Fills every output with the input values.
  void restore() const;

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] bool in_place() const { return in_place_; }

 private:
  [[nodiscard]] Job with_arrays(Job job, const std::byte* x, std::byte* y) const;

  Shape shape_;
  Type type_;
  std::vector<std::byte> memory_;
  std::span<std::byte> x_;
  std::byte* second_ = nullptr;
  std::byte* dy_ = nullptr;
  std::byte* d_second_ = nullptr;
  std::vector<std::byte*> outputs_;
  bool in_place_;
};

}  // namespace ogee::bench
