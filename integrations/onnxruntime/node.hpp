// Reading a node's attributes and tensors. Failures are exceptions.
#pragma once

#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "ogee/general.h"

namespace ogee::onnxruntime {

using Shape = std::span<const std::int64_t>;

inline std::size_t count(Shape shape) {
  return std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
}

inline void check(ogee_status status) {
  if (status != OGEE_OK) {
    throw std::invalid_argument(ogee_status_message(status));
  }
}

// ONNX Runtime tells an absent attribute from a present one only by failing.
template <class T>
T attribute(Ort::ConstKernelInfo node, const char* name, T usual) {
  try {
    return node.GetAttribute<T>(name);
  } catch (const Ort::Exception&) {
    return usual;
  }
}

inline ogee_accuracy accuracy_of(Ort::ConstKernelInfo node) {
  constexpr std::string_view tiers[] = {"standard", "fast", "strict"};
  const auto name = attribute<std::string>(node, "accuracy", "standard");
  return static_cast<ogee_accuracy>(std::ranges::find(tiers, name) - std::begin(tiers));
}

inline ogee_plan resolve(const ogee_function& function, ogee_type type, Ort::ConstKernelInfo node) {
  std::vector<double> values;
  for (const ogee_parameter& parameter : std::span(function.parameters, function.parameter_count)) {
    values.push_back(attribute(node, parameter.name, static_cast<float>(parameter.usual)));
  }
  const ogee_request request{function.name, type, type, OGEE_FORWARD, accuracy_of(node), values.data(), values.size()};
  ogee_plan plan;
  check(ogee_resolve(&request, &plan));
  return plan;
}

inline std::vector<std::int64_t> shape_of(Ort::ConstValue value) {
  return value.GetTensorTypeAndShapeInfo().GetShape();
}

// An input and an output of one shape.
struct Tensors {
  std::vector<std::int64_t> shape;
  const void* x;
  void* y;

  [[nodiscard]] ogee_operands as_rows_of(std::size_t cols) const {
    ogee_operands operands{};
    operands.rows = cols == 0 ? 0 : count(shape) / cols;
    operands.cols = cols;
    operands.x.data = x;
    operands.y.data = y;
    return operands;
  }
};

inline Tensors tensors_of(const Ort::KernelContext& context) {
  std::vector<std::int64_t> shape = shape_of(context.GetInput(0));
  void* const y = context.GetOutput(0, shape).GetTensorMutableRawData();
  return {std::move(shape), context.GetInput(0).GetTensorRawData(), y};
}

}  // namespace ogee::onnxruntime
