// The catalogue as Python sees it: one kernel for each function and direction, with named operands.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ogee/general.h"

namespace ogee::python {

inline constexpr std::size_t most_operands = 5;

// Where an operand goes in a call to the library.
enum Slot { x_slot, up_slot, dy_slot, slopes_slot, y_slot, d_up_slot, d_slopes_slot, slot_count };

// An operand's shape: that of the first input, the same without the call's axis, or one value a channel.
enum class Extent { full, reduced, channels };

struct Operand {
  const char* name;
  Slot slot;
  Extent extent = Extent::full;
};

struct Kernel {
  std::string name;
  const ogee_function* function;
  ogee_direction direction;
  std::size_t input_count;
  std::vector<Operand> operands;  // inputs, then outputs

  [[nodiscard]] bool is(ogee_form form) const { return function->form == form; }
  [[nodiscard]] bool has_axis() const { return is(OGEE_FORM_ROW) || is(OGEE_FORM_REDUCTION) || is(OGEE_FORM_PRELU); }
};

// Each function's forward kernel, followed by its backward one.
const std::vector<Kernel>& kernels();

// What a parameter must be, as in "finite".
std::string requirement(const ogee_function& function, std::size_t parameter);

}  // namespace ogee::python
