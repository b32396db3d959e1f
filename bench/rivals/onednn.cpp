// oneDNN's primitives, created once and run through the C interface, which allocates less.
#include <dnnl.hpp>
#include <map>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "bench/contender.hpp"
#include "bench/rivals/constants.hpp"

namespace ogee::bench {
namespace {

using dnnl::memory;
using dnnl::prop_kind;

struct Activation {
  dnnl::algorithm algorithm;
  float alpha = 0;
  float beta = 0;
};

std::map<std::string_view, Activation> activations(const Job& job) {
  using enum dnnl::algorithm;
  if (job.form == Form::from_output) {
    return {{"sigmoid", {eltwise_logistic_use_dst_for_bwd}}, {"tanh", {eltwise_tanh_use_dst_for_bwd}}};
  }
  return {
      {"exp", {eltwise_exp}},
      {"tanh", {eltwise_tanh}},
      {"sigmoid", {eltwise_logistic}},
      {"silu", {eltwise_swish, 1}},
      {"gelu", {eltwise_gelu_erf}},
      {"gelu_tanh", {eltwise_gelu_tanh}},
      {"gelu_sigmoid", {eltwise_swish, static_cast<float>(gelu_sigmoid_slope)}},
      {"elu", {eltwise_elu, job.argument<float>(0)}},
      {"softplus", {eltwise_soft_relu, job.argument<float>(0)}},
      {"relu", {eltwise_relu}},
      {"relu6", {eltwise_clip, 0, 6}},
      {"clamp", {eltwise_clip, job.argument<float>(0), job.argument<float>(1)}},
      {"leaky_relu", {eltwise_relu, job.argument<float>(0)}},
      {"swish", {eltwise_swish, job.argument<float>(0)}},
      {"mish", {eltwise_mish}},
      {"log_sigmoid", {eltwise_soft_relu, -1}},
      {"hardsigmoid", {eltwise_hardsigmoid, job.argument<float>(0), job.argument<float>(1)}},
      {"hardswish", {eltwise_hardswish, 1.0F / 6, 0.5F}},
      {"identity", {eltwise_linear, 1}},
  };
}

const dnnl::engine& engine() {
  static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
  return cpu;
}

const std::map<Type, memory::data_type> data_types{{Type::f32, memory::data_type::f32},
                                                   {Type::f16, memory::data_type::f16},
                                                   {Type::bf16, memory::data_type::bf16},
                                                   {Type::int8, memory::data_type::s8},
                                                   {Type::uint8, memory::data_type::u8}};

// A dense array of up to three dimensions.
memory view(const Job& job, const void* data, const std::vector<std::size_t>& sizes) {
  using enum memory::format_tag;
  const memory::format_tag layout = std::vector{a, ab, abc}.at(sizes.size() - 1);
  return {
      {memory::dims(sizes.begin(), sizes.end()), data_types.at(job.type), layout}, engine(), const_cast<void*>(data)};
}

// Empty where oneDNN has only its reference code, which is not meant to be timed.
Call call_of(const dnnl::primitive& primitive, const std::unordered_map<int, memory>& operands) {
  const char* implementation = nullptr;
  dnnl_primitive_desc_query(primitive.get_primitive_desc(), dnnl_query_impl_info_str, 0,
                            static_cast<void*>(&implementation));
  if (std::string_view(implementation).starts_with("ref")) {
    return {};
  }
  static const dnnl::stream stream(engine());
  std::vector<dnnl_exec_arg_t> handles;
  handles.reserve(operands.size());
  for (const auto& [role, operand] : operands) {
    handles.push_back({role, operand.get()});
  }
  return [primitive, operands, handles] {
    dnnl_primitive_execute(primitive.get(), stream.get(), static_cast<int>(handles.size()), handles.data());
  };
}

Call in_turn(const Call& first, const Call& second) {
  if (!first || !second) {
    return {};
  }
  return [first, second] {
    first();
    second();
  };
}

Call elementwise(const Job& job, Activation f) {
  const auto flat = [&job](const void* data) { return view(job, data, {job.n}); };
  const memory x = flat(job.x);
  const memory y = flat(job.y);
  const memory::desc shape = x.get_desc();
  const auto forward = [&](prop_kind kind) {
    return dnnl::eltwise_forward::primitive_desc(engine(), kind, f.algorithm, shape, shape, f.alpha, f.beta);
  };
  const auto activation = [&](const memory& result) {
    return call_of(dnnl::eltwise_forward(forward(prop_kind::forward_inference)),
                   {{DNNL_ARG_SRC, x}, {DNNL_ARG_DST, result}});
  };
  // As a post-op, a product would send the activation to oneDNN's reference code.
  const auto multiply = [&](const memory& a, const memory& b, const memory& result) {
    return call_of(dnnl::binary({engine(), dnnl::algorithm::binary_mul, shape, shape, shape}),
                   {{DNNL_ARG_SRC_0, a}, {DNNL_ARG_SRC_1, b}, {DNNL_ARG_DST, result}});
  };
  const auto gradient = [&] {
    const dnnl::eltwise_backward backward(
        {engine(), f.algorithm, shape, shape, shape, f.alpha, f.beta, forward(prop_kind::forward_training)});
    const int saved = job.form == Form::from_output ? DNNL_ARG_DST : DNNL_ARG_SRC;
    return call_of(backward, {{saved, x}, {DNNL_ARG_DIFF_DST, flat(job.dy)}, {DNNL_ARG_DIFF_SRC, y}});
  };
  switch (job.form) {
    case Form::forward:
      return activation(y);
    case Form::gated:
      return in_turn(activation(y), multiply(y, flat(job.second), y));
    case Form::gated_backward: {
      const memory d_up = flat(job.d_second);
      return in_turn(in_turn(activation(d_up), multiply(d_up, flat(job.dy), d_up)),
                     in_turn(gradient(), multiply(y, flat(job.second), y)));
    }
    default:
      return gradient();
  }
}

Call prelu(const Job& job) {
  const std::vector sizes = job.shape.extents();
  const std::vector channels = job.shape.per_column();
  const memory x = view(job, job.x, sizes);
  const memory y = view(job, job.y, sizes);
  const memory slopes = view(job, job.second, channels);
  const auto forward = [&](prop_kind kind) {
    return dnnl::prelu_forward::primitive_desc(engine(), kind, x.get_desc(), slopes.get_desc(), x.get_desc());
  };
  if (job.form == Form::prelu) {
    return call_of(dnnl::prelu_forward(forward(prop_kind::forward_inference)),
                   {{DNNL_ARG_SRC, x}, {DNNL_ARG_WEIGHTS, slopes}, {DNNL_ARG_DST, y}});
  }
  return call_of(dnnl::prelu_backward({engine(), x.get_desc(), slopes.get_desc(), x.get_desc(), slopes.get_desc(),
                                       x.get_desc(), forward(prop_kind::forward_training)}),
                 {{DNNL_ARG_SRC, x},
                  {DNNL_ARG_WEIGHTS, slopes},
                  {DNNL_ARG_DIFF_DST, view(job, job.dy, sizes)},
                  {DNNL_ARG_DIFF_SRC, y},
                  {DNNL_ARG_DIFF_WEIGHTS, view(job, job.d_second, channels)}});
}

// y = x + second, for each of `count` runs of x.
Call add_to_each(const Job& job, std::size_t count, const dnnl::primitive_attr& attributes,
                 std::unordered_map<int, memory> operands = {}) {
  const memory x = view(job, job.x, {count, job.n / count});
  const memory second = view(job, job.second, {1, job.n / count});
  operands.insert(
      {{DNNL_ARG_SRC_0, x}, {DNNL_ARG_SRC_1, second}, {DNNL_ARG_DST, view(job, job.y, {count, job.n / count})}});
  return call_of(
      dnnl::binary({engine(), dnnl::algorithm::binary_add, x.get_desc(), second.get_desc(), x.get_desc(), attributes}),
      operands);
}

Call biased(const Job& job, Activation f) {
  dnnl::post_ops activation;
  activation.append_eltwise(f.algorithm, f.alpha, f.beta);
  dnnl::primitive_attr attributes;
  attributes.set_post_ops(activation);
  return add_to_each(job, job.shape.rows, attributes);
}

Call softmax(const Job& job, const void* input) {
  const memory x = view(job, input, job.shape.extents());
  const memory y = view(job, job.y, job.shape.extents());
  const memory::desc shape = x.get_desc();
  const auto algorithm =
      job.function.starts_with("log_") ? dnnl::algorithm::softmax_log : dnnl::algorithm::softmax_accurate;
  const auto forward = [&](prop_kind kind) {
    return dnnl::softmax_forward::primitive_desc(engine(), kind, algorithm, shape, shape, 1);
  };
  if (job.form != Form::row_backward) {
    return call_of(dnnl::softmax_forward(forward(prop_kind::forward_inference)),
                   {{DNNL_ARG_SRC, x}, {DNNL_ARG_DST, y}});
  }
  return call_of(
      dnnl::softmax_backward({engine(), algorithm, shape, shape, shape, 1, forward(prop_kind::forward_training)}),
      {{DNNL_ARG_DST, x}, {DNNL_ARG_DIFF_DST, view(job, job.dy, job.shape.extents())}, {DNNL_ARG_DIFF_SRC, y}});
}

memory constant(float value) {
  memory held({{1}, memory::data_type::f32, memory::format_tag::a}, engine());
  *static_cast<float*>(held.get_data_handle()) = value;
  return held;
}

// One pass for the scale and the mask, then softmax in place.
Call attention(const Job& job) {
  const memory scale = constant(job.argument<float>(0));
  dnnl::primitive_attr scaled;
  scaled.set_scales_mask(DNNL_ARG_SRC_0, 0);
  return in_turn(add_to_each(job, job.shape.heads(), scaled, {{DNNL_ARG_ATTR_SCALES | DNNL_ARG_SRC_0, scale}}),
                 softmax(job, job.y));
}

// oneDNN's scales apply to the result, so it takes the input's steps for 1. It does the work that ogee does and
// gets another answer. It has no zero points, so only uint8 can hold its probabilities.
Call quantised_softmax(const Job& job) {
  const memory x = view(job, job.x, job.shape.extents());
  dnnl::primitive_attr scaled;
  scaled.set_scales_mask(DNNL_ARG_SRC, 0);
  scaled.set_scales_mask(DNNL_ARG_DST, 0);
  return call_of(dnnl::softmax_forward({engine(), prop_kind::forward_inference, dnnl::algorithm::softmax_accurate,
                                        x.get_desc(), x.get_desc(), 1, scaled}),
                 {{DNNL_ARG_SRC, x},
                  {DNNL_ARG_DST, view(job, job.y, job.shape.extents())},
                  {DNNL_ARG_ATTR_SCALES | DNNL_ARG_SRC, constant(usual_quantisation(job.type).scale)},
                  {DNNL_ARG_ATTR_SCALES | DNNL_ARG_DST, constant(job.output_quantisation().scale)}});
}

Call primitives_of(const Job& job) {
  if (is_quantised(job.type)) {
    return job.function == "softmax" && job.type == Type::uint8 ? quantised_softmax(job) : Call();
  }
  if (job.form == Form::prelu || job.form == Form::prelu_backward) {
    return prelu(job);
  }
  if (job.form == Form::row || job.form == Form::row_backward) {
    return softmax(job, job.x);
  }
  if (job.form == Form::attention) {
    return attention(job);
  }
  const auto offered = activations(job);
  if (!offered.contains(job.activation)) {
    return {};
  }
  return (job.form == Form::biased ? biased : elementwise)(job, offered.at(job.activation));
}

Call prepare(const Job& job) {
  try {
    return data_types.contains(job.type) ? primitives_of(job) : Call();
  } catch (const dnnl::error& error) {
    if (error.status != dnnl_unimplemented) {
      throw;
    }
    return {};
  }
}

}  // namespace

void ogee_bench_add_rivals(std::string_view backend, std::vector<Contender>& rivals) {
  if (backend == "avx2" && dnnl::get_effective_cpu_isa() != dnnl::cpu_isa::avx2) {
    throw std::runtime_error("oneDNN is not held to AVX2");
  }
  rivals.push_back({"oneDNN", OGEE_PACKAGE_VERSION, Kind::library_call, prepare});
}

}  // namespace ogee::bench
