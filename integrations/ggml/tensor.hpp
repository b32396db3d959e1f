// Reading ggml's tensors.
#pragma once

#include <ggml.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "ogee/core.h"

namespace ogee::ggml {

inline std::optional<ogee_type> type_of(const ggml_tensor& tensor) {
  switch (tensor.type) {
    case GGML_TYPE_F32:
      return OGEE_F32;
    case GGML_TYPE_F16:
      return OGEE_F16;
    case GGML_TYPE_BF16:
      return OGEE_BF16;
    default:
      return std::nullopt;
  }
}

inline float float_parameter(const ggml_tensor& node, int index) { return std::bit_cast<float>(node.op_params[index]); }

// The elements from each row to the next, or 0 unless the rows are dense, evenly spaced and apart.
inline std::size_t row_stride(const ggml_tensor& tensor) {
  const std::size_t size = ggml_element_size(&tensor);
  const std::size_t length = tensor.ne[0] * size;
  std::size_t stride = length;
  std::int64_t rows = 1;
  for (int axis = 1; axis < GGML_MAX_DIMS; rows *= tensor.ne[axis++]) {
    if (tensor.ne[axis] > 1 && rows == 1) {
      stride = tensor.nb[axis];
    } else if (tensor.ne[axis] > 1 && tensor.nb[axis] != rows * stride) {
      return 0;
    }
  }
  return tensor.nb[0] == size && stride >= length && stride % size == 0 ? stride / size : 0;
}

}  // namespace ogee::ggml
