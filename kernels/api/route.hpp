// How a plan computes adjacent elements: in their own type, or by way of a wider one in the first-level cache.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/api/plan.hpp"

namespace ogee {

// Bytes in a stack buffer: enough to hide the cost of a call, and several fit the first-level cache.
constexpr std::size_t buffer_bytes = 4096;

// Elements that are adjacent in every operand. Operands that the plan does not use are null.
struct Run {
  enum Input { x, up, dy, per_column, input_count };
  enum Output { y, d_up, output_count };

  std::array<const std::byte*, input_count> inputs;
  std::array<std::byte*, output_count> outputs;
  std::size_t n;
  std::uint64_t index;  // of the first, for dropout
};

class Route {
 public:
  Route() = default;
  Route(const Plan& plan, bool biased, std::uint64_t seed);

  void compute(const Run& run) const { is_staged() ? compute_staged(run) : compute_as_it_is(run); }

 private:
  using Buffer = std::byte[buffer_bytes];

  [[nodiscard]] bool is_staged() const { return type_ != plan_->input_type || type_ != plan_->output_type; }
  void compute_as_it_is(const Run& run) const;
  void compute_staged(const Run& run) const;
  Buffer* widen_inputs(const Run& run, std::size_t at, Run& piece, Buffer* spare) const;
  void compute_elementwise(const void* x, const void* dy, void* y, std::size_t n) const;
  void settle_ties(const void* x, void* y, std::size_t n) const;

  const Plan* plan_;
  ogee_type type_;  // of the kernels
  Parameters parameters_;
  Dropout dropout_;
};

}  // namespace ogee
