// Everything that can be timed, by name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/job.hpp"
#include "bench/values.hpp"

namespace ogee::bench {

struct Operation {
  std::string name;           // such as gelu, gelu_grad, bias_gelu or geglu_grad
  std::string_view function;  // as the general entry point names it
  std::string_view activation;
  Form form = Form::forward;
  Arguments arguments{};
  Domain domain = Domain::any;

  // Whether the length of a row matters.
  [[nodiscard]] bool has_rows() const { return form >= Form::biased; }
  [[nodiscard]] bool is_backward() const { return name.find("_grad") != std::string::npos; }
  // Its arrays are left for the caller to set.
  [[nodiscard]] Job job(Shape shape, Type type = Type::f32) const;
};

const std::vector<Operation>& operations();

// Throws std::invalid_argument for an unknown name.
const Operation& find_operation(std::string_view name);

// The named operations, or else all of functions.def: themselves, their backward kernels, or both.
std::vector<const Operation*> choose_operations(std::vector<std::string> names, bool forward, bool backward);

}  // namespace ogee::bench
