#include "tools/catalogue/task.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace ogee::catalogue {
namespace {

Parameters usual_parameters(const Function& function) {
  Parameters values{};
  std::ranges::transform(function.parameters, values.begin(), &Parameter::usual);
  return values;
}

void check(const Task& task, ogee_status status) {
  if (status != OGEE_OK) {
    throw std::invalid_argument(std::string(task.function->name) + " in " + std::string(task.format().name) + ": " +
                                ogee_status_message(status));
  }
}

}  // namespace

Task::Task(const Function& of, ogee_type in, const Pass& going) : Task(of, in, usual_parameters(of), going) {}

Task::Task(const Function& of, const Arguments& at, const Pass& going)
    : Task(of, OGEE_F32, {at[0], at[1], at[2]}, going) {}

Task::Task(const Function& of, ogee_type in, const Parameters& at, const Pass& going)
    : function(&of), type(in), parameters(at), pass(going) {
  for (double& value : parameters) {
    value = format_of(parameter_type(type)).round(value);
  }
  if (pass.dy) {
    pass.dy = format().round(*pass.dy);
  }
}

ogee_plan Task::resolve(ogee_accuracy tier) const {
  const std::string name(function->name);
  ogee_request request{};
  request.function = name.c_str();
  request.input_type = request.output_type = type;
  request.direction = pass.backward ? OGEE_BACKWARD : OGEE_FORWARD;
  request.accuracy = tier;
  request.parameters = parameters.data();
  request.parameter_count = function->parameters.size();
  ogee_plan plan;
  check(*this, ogee_resolve(&request, &plan));
  return plan;
}

void Task::run(const ogee_plan& plan, const void* x, void* y, std::size_t n) const {
  const Array dy = dy_at(x, n);
  ogee_operands operands{};
  operands.rows = 1;
  operands.cols = n;
  operands.x.data = x;
  operands.dy.data = pass.backward ? dy.data() : nullptr;
  operands.y.data = y;
  check(*this, ogee_run(&plan, &operands, nullptr));
}

}  // namespace ogee::catalogue
