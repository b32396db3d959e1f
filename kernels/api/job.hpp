// A plan with checked operands, any part of which can be computed by itself.
#pragma once

#include <array>

#include "kernels/api/route.hpp"

namespace ogee {

template <class T>
struct Strided {
  T* data = nullptr;       // null for an operand that the plan does not use
  std::size_t stride = 0;  // 0 for one that all rows share
  std::size_t size = 0;    // of an element

  [[nodiscard]] T* at(std::size_t row, std::size_t col) const {
    return data == nullptr ? nullptr : data + (row * stride + col) * size;
  }
};

struct Job {
  const Plan* plan;
  std::size_t cols;
  std::array<Strided<const std::byte>, Run::input_count> inputs;
  std::array<Strided<std::byte>, Run::output_count> outputs;
  Route route;
  std::uint64_t offset;

  [[nodiscard]] bool needs_whole_rows() const {
    return plan->form == OGEE_FORM_ROW || plan->form == OGEE_FORM_REDUCTION;
  }

  // Elements count along the rows, as if those had no gaps.
  void compute(std::size_t begin, std::size_t end) const;
};

}  // namespace ogee
