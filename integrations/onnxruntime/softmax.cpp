#include "integrations/onnxruntime/broadcast.hpp"
#include "integrations/onnxruntime/kernels.hpp"
#include "integrations/onnxruntime/threads.hpp"
#include "ogee/rows.h"

namespace ogee::onnxruntime {
namespace {

template <class T>
class Softmax {
 public:
  using AlongAxis = ogee_status (*)(const T*, T*, std::size_t, std::size_t, std::size_t, ogee_accuracy);

  Softmax(const ogee_plan& plan, AlongAxis along_axis, Ort::ConstKernelInfo node)
      : plan_(plan),
        along_axis_(along_axis),
        accuracy_(accuracy_of(node)),
        axis_(attribute<std::int64_t>(node, "axis", -1)),
        flatten_(attribute<std::int64_t>(node, "flatten", 0) != 0) {}

  [[nodiscard]] std::size_t axis_in(Shape shape) const {
    const std::int64_t axis = axis_ < 0 ? axis_ + std::ssize(shape) : axis_;
    if (axis < 0 || axis >= std::ssize(shape)) {
      throw std::invalid_argument("axis " + std::to_string(axis_) + " is outside a tensor of rank " +
                                  std::to_string(shape.size()));
    }
    return axis;
  }

  void compute(const Ort::KernelContext& context, const Tensors& tensors) const {
    const Shape shape = tensors.shape;
    const std::size_t axis = axis_in(shape);
    const std::size_t outer = count(shape.first(axis));
    const std::size_t slab = count(shape.subspan(axis));
    const std::size_t inner = count(shape.subspan(axis + 1));
    if (flatten_ || inner == 1) {
      run(context, plan_, tensors.as_rows_of(slab));
      return;
    }
    share_out(context, outer, slab, outer, [&](std::size_t first, std::size_t slabs) {
      return along_axis_(static_cast<const T*>(tensors.x) + first * slab, static_cast<T*>(tensors.y) + first * slab,
                         slabs, shape[axis], inner, accuracy_);
    });
  }

  void operator()(const Ort::KernelContext& context) const { compute(context, tensors_of(context)); }

 private:
  ogee_plan plan_;
  AlongAxis along_axis_;
  ogee_accuracy accuracy_;
  std::int64_t axis_;
  bool flatten_;
};

void add_row(const float* a, bool a_varies, const float* b, bool b_varies, float* sum, std::size_t length) {
  for (std::size_t i = 0; i < length; ++i) {
    sum[i] = a[a_varies ? i : 0] + b[b_varies ? i : 0];
  }
}

struct SoftmaxOfSum {
  Softmax<float> softmax;
  ogee_accuracy accuracy;

  void operator()(const Ort::KernelContext& context) const {
    Broadcast scores(context.GetInput(0));
    Broadcast mask(context.GetInput(1));
    const std::vector<std::int64_t> shape = broadcast(scores.shape, mask.shape);
    const bool along_rows = softmax.axis_in(shape) + 1 == shape.size();
    auto* const y = context.GetOutput(0, shape).GetTensorMutableData<float>();
    if (count(shape) == 0) {
      return;
    }
    if (count(scores.shape) < count(mask.shape)) {
      std::swap(scores, mask);
    }
    const std::size_t keys = shape.back();
    const std::size_t rows = count(shape) / keys;
    const bool mask_varies = from_last(mask.shape, 0) == shape.back();
    if (along_rows && mask_varies && count(scores.shape) == count(shape)) {
      share_out(context, rows, keys, from_last(shape, 1), [&](std::size_t row, std::size_t queries) {
        ogee_attention attention{};
        attention.scale = 1;
        attention.mask = mask.row(shape, row);
        attention.mask_stride = from_last(mask.shape, 1) == 1 ? 0 : keys;
        return ogee_attention_softmax_f32(scores.data + row * keys, y + row * keys, 1, queries, keys, &attention,
                                          accuracy);
      });
      return;
    }
    share_out(context, rows, keys, 1, [&](std::size_t row, std::size_t) {
      add_row(scores.row(shape, row), from_last(scores.shape, 0) != 1, mask.row(shape, row), mask_varies,
              y + row * keys, keys);
      return OGEE_OK;
    });
    softmax.compute(context, {shape, y, y});
  }
};

}  // namespace

Kernel make_softmax(const ogee_function& function, ogee_type type, Ort::ConstKernelInfo node) {
  const ogee_plan plan = resolve(function, type, node);
  const bool log = function.name == std::string_view("log_softmax");
  if (node.GetInputCount() == 2) {
    if (log || type != OGEE_F32) {
      throw std::invalid_argument("only an f32 softmax takes a second input");
    }
    return SoftmaxOfSum{{plan, ogee_softmax_axis_f32, node}, accuracy_of(node)};
  }
  switch (type) {
    case OGEE_F64:
      return Softmax<double>(plan, log ? ogee_log_softmax_axis_f64 : ogee_softmax_axis_f64, node);
    case OGEE_F16:
      return Softmax<std::uint16_t>(plan, log ? ogee_log_softmax_axis_f16 : ogee_softmax_axis_f16, node);
    case OGEE_BF16:
      return Softmax<std::uint16_t>(plan, log ? ogee_log_softmax_axis_bf16 : ogee_softmax_axis_bf16, node);
    default:
      return Softmax<float>(plan, log ? ogee_log_softmax_axis_f32 : ogee_softmax_axis_f32, node);
  }
}

}  // namespace ogee::onnxruntime
