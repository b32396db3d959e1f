#include "kernel.hpp"

#include <string_view>

namespace ogee::python {
namespace {

constexpr Operand x{"x", x_slot};
constexpr Operand y{"y", y_slot};
constexpr Operand dy{"dy", dy_slot};
constexpr Operand dx{"dx", y_slot};
constexpr Operand gate{"gate", x_slot};
constexpr Operand up{"up", up_slot};
constexpr Operand slopes{"slopes", slopes_slot, Extent::channels};

void add_kernels(const ogee_function* function, std::vector<Kernel>& all) {
  const auto add = [&](ogee_direction direction, std::vector<Operand> operands, std::vector<Operand> outputs) {
    const std::size_t input_count = operands.size();
    operands.insert(operands.end(), outputs.begin(), outputs.end());
    const std::string suffix = direction == OGEE_FORWARD ? "" : "_backward";
    all.push_back({function->name + suffix, function, direction, input_count, operands});
  };
  switch (function->form) {
    case OGEE_FORM_ELEMENTWISE:
      add(OGEE_FORWARD, {x}, {y});
      add(OGEE_BACKWARD, {x, dy}, {dx});
      break;
    case OGEE_FORM_GATED:
      add(OGEE_FORWARD, {gate, up}, {y});
      add(OGEE_BACKWARD, {gate, up, dy}, {{"d_gate", y_slot}, {"d_up", d_up_slot}});
      break;
    case OGEE_FORM_ROW:
      add(OGEE_FORWARD, {x}, {y});
      add(OGEE_BACKWARD_FROM_OUTPUT, {{"y", x_slot}, dy}, {dx});
      break;
    case OGEE_FORM_REDUCTION:
      add(OGEE_FORWARD, {x}, {{"y", y_slot, Extent::reduced}});
      add(OGEE_BACKWARD, {x, {"dy", dy_slot, Extent::reduced}}, {dx});
      break;
    case OGEE_FORM_PRELU:
      add(OGEE_FORWARD, {x, slopes}, {y});
      add(OGEE_BACKWARD, {x, slopes, dy}, {dx, {"d_slopes", d_slopes_slot, Extent::channels}});
      break;
    case OGEE_FORM_DROPOUT:
      add(OGEE_FORWARD, {x}, {y});
      add(OGEE_BACKWARD, {dy}, {dx});
      break;
  }
}

}  // namespace

const std::vector<Kernel>& kernels() {
  static const std::vector<Kernel> list = [] {
    std::vector<Kernel> all;
    for (std::size_t index = 0; ogee_function_at(index) != nullptr; ++index) {
      add_kernels(ogee_function_at(index), all);
    }
    return all;
  }();
  return list;
}

std::string requirement(const ogee_function& function, std::size_t parameter) {
  const std::string_view rule = function.parameters[parameter].rule;
  if (rule == "number") {
    return "other than NaN";
  }
  if (rule == "not_below") {
    return std::string("at least ") + function.parameters[parameter - 1].name;
  }
  if (rule == "probability") {
    return "from 0 to 1";
  }
  return rule == "finite" ? "finite" : "finite and " + std::string(rule);
}

}  // namespace ogee::python
