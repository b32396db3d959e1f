#include "ogee/elementwise.h"

#include "integrations/onnxruntime/kernels.hpp"
#include "integrations/onnxruntime/threads.hpp"

namespace ogee::onnxruntime {
namespace {

std::size_t elements_per_slope(Shape x, Shape slopes) {
  if (slopes.size() > x.size()) {
    throw std::invalid_argument("the slopes have more axes than the input");
  }
  if (count(slopes) == 1) {
    return count(x);
  }
  while (slopes.front() == 1) {
    slopes = slopes.subspan(1);
  }
  const Shape channels_and_inner = x.last(slopes.size());
  while (slopes.back() == 1) {
    slopes = slopes.first(slopes.size() - 1);
  }
  if (!std::ranges::equal(slopes, channels_and_inner.first(slopes.size()))) {
    throw std::invalid_argument("the slopes must match adjacent axes of the input, and have length 1 in the rest");
  }
  return count(channels_and_inner.subspan(slopes.size()));
}

}  // namespace

Kernel make_elementwise(const ogee_function& function, ogee_type type, Ort::ConstKernelInfo node) {
  return [plan = resolve(function, type, node)](const Ort::KernelContext& context) {
    const Tensors tensors = tensors_of(context);
    ogee_operands operands = tensors.as_rows_of(count(tensors.shape));
    if (const Ort::ConstValue bias = context.GetInput(1); bias != nullptr) {
      if (tensors.shape.empty() || shape_of(bias) != std::vector{tensors.shape.back()}) {
        throw std::invalid_argument("the bias must be a vector as long as the input's last axis");
      }
      operands = tensors.as_rows_of(tensors.shape.back());
      operands.bias = bias.GetTensorRawData();
    }
    run(context, plan, operands);
  };
}

Kernel make_prelu(const ogee_function& function, ogee_type type, Ort::ConstKernelInfo node) {
  return [plan = resolve(function, type, node), accuracy = accuracy_of(node)](const Ort::KernelContext& context) {
    const Tensors tensors = tensors_of(context);
    const std::vector<std::int64_t> slopes_shape = shape_of(context.GetInput(1));
    const std::size_t channels = count(slopes_shape);
    const std::size_t inner = elements_per_slope(tensors.shape, slopes_shape);
    const auto* const slopes = context.GetInput(1).GetTensorData<float>();
    if (inner <= 1) {
      ogee_operands operands = tensors.as_rows_of(channels);
      operands.slopes = slopes;
      run(context, plan, operands);
      return;
    }
    share_out(context, count(tensors.shape) / inner, inner, channels, [&](std::size_t plane, std::size_t planes) {
      return ogee_prelu_f32(static_cast<const float*>(tensors.x) + plane * inner, slopes + plane % channels,
                            static_cast<float*>(tensors.y) + plane * inner, 1, planes, inner, accuracy);
    });
  };
}

}  // namespace ogee::onnxruntime
