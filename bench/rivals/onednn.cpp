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
      {"gelu_sigmoid", {eltwise_swish, gelu_sigmoid_slope}},
      {"elu", {eltwise_elu, job.arguments[0]}},
      {"softplus", {eltwise_soft_relu, job.arguments[0]}},
      {"relu", {eltwise_relu}},
      {"relu6", {eltwise_clip, 0, 6}},
      {"clamp", {eltwise_clip, job.arguments[0], job.arguments[1]}},
      {"leaky_relu", {eltwise_relu, job.arguments[0]}},
      {"swish", {eltwise_swish, job.arguments[0]}},
      {"mish", {eltwise_mish}},
      {"log_sigmoid", {eltwise_soft_relu, -1}},
      {"hardsigmoid", {eltwise_hardsigmoid, job.arguments[0], job.arguments[1]}},
      {"hardswish", {eltwise_hardswish, 1.0F / 6, 0.5F}},
      {"identity", {eltwise_linear, 1}},
  };
}

const dnnl::engine& engine() {
  static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
  return cpu;
}

// A dense array of up to three dimensions.
memory view(const float* data, const std::vector<std::size_t>& sizes) {
  using enum memory::format_tag;
  const memory::format_tag layout = std::vector{a, ab, abc}.at(sizes.size() - 1);
  return {
      {memory::dims(sizes.begin(), sizes.end()), memory::data_type::f32, layout}, engine(), const_cast<float*>(data)};
}

Call call_of(const dnnl::primitive& primitive, const std::unordered_map<int, memory>& operands) {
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
  return [first, second] {
    first();
    second();
  };
}

Call elementwise(const Job& job, Activation f) {
  const memory x = view(job.x, {job.n});
  const memory y = view(job.y, {job.n});
  const memory::desc shape = x.get_desc();
  const auto forward = [&](prop_kind kind) {
    return dnnl::eltwise_forward::primitive_desc(engine(), kind, f.algorithm, shape, shape, f.alpha, f.beta);
  };
  const auto activation = [&] {
    return call_of(dnnl::eltwise_forward(forward(prop_kind::forward_inference)),
                   {{DNNL_ARG_SRC, x}, {DNNL_ARG_DST, y}});
  };
  if (job.form == Form::forward) {
    return activation();
  }
  const memory second = view(job.second, {job.n});
  if (job.form == Form::gated) {
    // As a post-op, the product would send the activation to oneDNN's reference code, 100 times slower.
    const dnnl::binary product({engine(), dnnl::algorithm::binary_mul, shape, shape, shape});
    return in_turn(activation(), call_of(product, {{DNNL_ARG_SRC_0, y}, {DNNL_ARG_SRC_1, second}, {DNNL_ARG_DST, y}}));
  }
  const dnnl::eltwise_backward backward(
      {engine(), f.algorithm, shape, shape, shape, f.alpha, f.beta, forward(prop_kind::forward_training)});
  const int saved = job.form == Form::from_output ? DNNL_ARG_DST : DNNL_ARG_SRC;
  return call_of(backward, {{saved, x}, {DNNL_ARG_DIFF_DST, second}, {DNNL_ARG_DIFF_SRC, y}});
}

// y = x + second, for each of `count` runs of x.
Call add_to_each(const Job& job, std::size_t count, const dnnl::primitive_attr& attributes,
                 std::unordered_map<int, memory> operands = {}) {
  const memory x = view(job.x, {count, job.n / count});
  const memory second = view(job.second, {1, job.n / count});
  operands.insert({{DNNL_ARG_SRC_0, x}, {DNNL_ARG_SRC_1, second}, {DNNL_ARG_DST, view(job.y, {count, job.n / count})}});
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

Call softmax(const Job& job, const float* input) {
  const auto [rows, cols, inner] = job.shape;
  const std::vector sizes = inner == 1 ? std::vector{rows, cols} : std::vector{rows, cols, inner};
  const memory x = view(input, sizes);
  const auto algorithm =
      job.function == "log_softmax" ? dnnl::algorithm::softmax_log : dnnl::algorithm::softmax_accurate;
  return call_of(
      dnnl::softmax_forward({engine(), prop_kind::forward_inference, algorithm, x.get_desc(), x.get_desc(), 1}),
      {{DNNL_ARG_SRC, x}, {DNNL_ARG_DST, view(job.y, sizes)}});
}

// One pass for the scale and the mask, then softmax in place.
Call attention(const Job& job) {
  const memory scale({{1}, memory::data_type::f32, memory::format_tag::a}, engine());
  *static_cast<float*>(scale.get_data_handle()) = job.arguments[0];
  dnnl::primitive_attr scaled;
  scaled.set_scales_mask(DNNL_ARG_SRC_0, 0);
  return in_turn(add_to_each(job, job.shape.heads(), scaled, {{DNNL_ARG_ATTR_SCALES | DNNL_ARG_SRC_0, scale}}),
                 softmax(job, job.y));
}

Call prepare(const Job& job) {
  if (job.form == Form::row) {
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

}  // namespace

void ogee_bench_add_rivals(std::string_view backend, std::vector<Contender>& rivals) {
  if (backend == "avx2" && dnnl::get_effective_cpu_isa() != dnnl::cpu_isa::avx2) {
    throw std::runtime_error("oneDNN is not held to AVX2");
  }
  rivals.push_back({"oneDNN", OGEE_PACKAGE_VERSION, Kind::library_call, prepare});
}

}  // namespace ogee::bench
