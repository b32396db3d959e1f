// Broadcasting as in NumPy and ONNX.
#pragma once

#include "integrations/onnxruntime/node.hpp"

namespace ogee::onnxruntime {

// The length of an axis that is counted from the last. Those before the first have length 1.
inline std::int64_t from_last(Shape shape, std::size_t index) {
  return index < shape.size() ? shape[shape.size() - 1 - index] : 1;
}

inline std::vector<std::int64_t> broadcast(Shape a, Shape b) {
  std::vector<std::int64_t> shape(std::max(a.size(), b.size()));
  for (std::size_t index = 0; index < shape.size(); ++index) {
    const std::int64_t in_a = from_last(a, index);
    const std::int64_t in_b = from_last(b, index);
    if (in_a != in_b && in_a != 1 && in_b != 1) {
      throw std::invalid_argument("the inputs' shapes do not broadcast");
    }
    shape[shape.size() - 1 - index] = in_a == 1 ? in_b : in_a;
  }
  return shape;
}

// An f32 input, read as the rows of a larger shape.
struct Broadcast {
  explicit Broadcast(Ort::ConstValue value) : shape(shape_of(value)), data(value.GetTensorData<float>()) {}

  [[nodiscard]] const float* row(Shape whole, std::size_t number) const {
    std::size_t offset = 0;
    std::size_t stride = from_last(shape, 0);
    for (std::size_t index = 1; index < shape.size(); ++index) {
      offset += from_last(shape, index) == 1 ? 0 : number % from_last(whole, index) * stride;
      number /= from_last(whole, index);
      stride *= from_last(shape, index);
    }
    return data + offset;
  }

  std::vector<std::int64_t> shape;
  const float* data;
};

}  // namespace ogee::onnxruntime
