// XNNPACK's element-wise operators, created, shaped and bound once. PyTorch's copy does not export its softmax.
#include <cpuinfo.h>
#include <xnnpack.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/contender.hpp"

namespace ogee::bench {
namespace {

struct Operation {
  xnn_unary_operator type;
  xnn_unary_params parameters{};
};

std::map<std::string_view, Operation> operations(const Job& job) {
  return {
      {"exp", {xnn_unary_exp}},
      {"tanh", {xnn_unary_tanh}},
      {"sigmoid", {xnn_unary_sigmoid}},
      {"gelu", {xnn_unary_gelu}},
      {"hardswish", {xnn_unary_hardswish}},
      {"elu", {xnn_unary_elu, {.elu = {job.argument<float>(0)}}}},
      {"relu", {xnn_unary_clamp, {.clamp = {0, INFINITY}}}},
      {"relu6", {xnn_unary_clamp, {.clamp = {0, 6}}}},
      {"clamp", {xnn_unary_clamp, {.clamp = {job.argument<float>(0), job.argument<float>(1)}}}},
      {"leaky_relu", {xnn_unary_leaky_relu, {.leaky_relu = {job.argument<float>(0)}}}},
  };
}

void check(xnn_status status) {
  if (status != xnn_status_success) {
    throw std::runtime_error("XNNPACK failed with status " + std::to_string(status));
  }
}

using Operator = std::shared_ptr<xnn_operator>;

// Null for what XNNPACK lacks.
Operator own(xnn_status status, xnn_operator_t created) {
  return status == xnn_status_success ? Operator(created, xnn_delete_operator) : nullptr;
}

const std::map<Type, xnn_datatype> datatypes{{Type::f32, xnn_datatype_fp32},
                                             {Type::f16, xnn_datatype_fp16},
                                             {Type::bf16, xnn_datatype_bf16},
                                             {Type::int8, xnn_datatype_qint8},
                                             {Type::uint8, xnn_datatype_quint8}};

// y = f(x)
Operator unary(const Job& job, std::string_view function, const void* x) {
  const auto offered = operations(job);
  if (!offered.contains(function)) {
    return nullptr;
  }
  const auto& [f, parameters] = offered.at(function);
  const xnn_datatype type = datatypes.at(job.type);
  const auto theirs = [](Quantisation ours) { return xnn_quantization_params{ours.zero_point, ours.scale}; };
  const xnn_quantization_params input = theirs(usual_quantisation(job.type));
  const xnn_quantization_params output = theirs(job.output_quantisation());
  const bool quantised = is_quantised(job.type);
  xnn_operator_t created = nullptr;
  const xnn_status status = xnn_create_unary_elementwise_nc(f, type, type, &parameters, quantised ? &input : nullptr,
                                                            quantised ? &output : nullptr, 0, &created);
  const Operator op = own(status, created);
  if (op) {
    check(xnn_reshape_unary_elementwise_nc(op.get(), 1, job.n, job.n, job.n, nullptr));
    check(xnn_setup_unary_elementwise_nc(op.get(), x, job.y));
  }
  return op;
}

// y = f(x, other), where other has one value for each of cols.
Operator binary(const Job& job, xnn_binary_operator f, const void* x, const void* other) {
  xnn_operator_t created = nullptr;
  const xnn_status status =
      xnn_create_binary_elementwise_nd(f, datatypes.at(job.type), nullptr, nullptr, nullptr, 0, &created);
  const Operator op = own(status, created);
  if (op) {
    const std::array whole{job.shape.rows, job.shape.cols, job.shape.inner};
    const std::array<std::size_t, 3> row{1, job.shape.cols, 1};
    check(xnn_reshape_binary_elementwise_nd(op.get(), whole.size(), whole.data(), row.size(), row.data(), nullptr));
    check(xnn_setup_binary_elementwise_nd(op.get(), x, other, job.y));
  }
  return op;
}

std::vector<Operator> activation(const Job& job) {
  if (job.activation == "silu" && job.x != job.y) {
    return {unary(job, "sigmoid", job.x), binary(job, xnn_binary_multiply, job.y, job.x)};
  }
  return {unary(job, job.activation, job.x)};
}

std::vector<Operator> steps_of(const Job& job) {
  if (is_quantised(job.type)) {
    return {unary(job, job.function, job.x)};
  }
  switch (job.form) {
    case Form::forward:
      return activation(job);
    case Form::gated: {
      std::vector<Operator> steps = activation(job);
      steps.push_back(binary(job, xnn_binary_multiply, job.y, job.second));
      return steps;
    }
    case Form::biased:
      return {binary(job, xnn_binary_add, job.x, job.second), unary(job, job.activation, job.y)};
    case Form::prelu:
      return {binary(job, xnn_binary_prelu, job.x, job.second)};
    default:
      return {nullptr};
  }
}

Call prepare(const Job& job) {
  if (!datatypes.contains(job.type)) {
    return {};
  }
  const std::vector<Operator> steps = steps_of(job);
  if (std::ranges::count(steps, Operator()) != 0) {
    return {};
  }
  return [steps] {
    for (const Operator& step : steps) {
      xnn_run_operator(step.get(), nullptr);
    }
  };
}

}  // namespace

void ogee_bench_add_rivals(std::string_view backend, std::vector<Contender>& rivals) {
  // XNNPACK has no setting for its instruction set. It picks its kernels from cpuinfo's public
  // record of the processor, so without this flag it picks those of an AVX2 processor.
  if (cpuinfo_initialize() && backend == "avx2") {
    cpuinfo_isa.avx512f = false;
  }
  check(xnn_initialize(nullptr));
  rivals.push_back({"XNNPACK", "of PyTorch " OGEE_PACKAGE_VERSION, Kind::library_call, prepare});
}

}  // namespace ogee::bench
