// XNNPACK's unary operators, created, shaped and bound once.
#include <cpuinfo.h>
#include <xnnpack.h>

#include <cmath>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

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
      {"elu", {xnn_unary_elu, {.elu = {job.arguments[0]}}}},
      {"relu", {xnn_unary_clamp, {.clamp = {0, INFINITY}}}},
      {"relu6", {xnn_unary_clamp, {.clamp = {0, 6}}}},
      {"clamp", {xnn_unary_clamp, {.clamp = {job.arguments[0], job.arguments[1]}}}},
      {"leaky_relu", {xnn_unary_leaky_relu, {.leaky_relu = {job.arguments[0]}}}},
  };
}

void check(xnn_status status) {
  if (status != xnn_status_success) {
    throw std::runtime_error("XNNPACK failed with status " + std::to_string(status));
  }
}

Call prepare(const Job& job) {
  const auto offered = operations(job);
  if (!offered.contains(job.function)) {
    return {};
  }
  const auto& [type, parameters] = offered.at(job.function);
  xnn_operator_t created = nullptr;
  check(xnn_create_unary_elementwise_nc(type, xnn_datatype_fp32, xnn_datatype_fp32, &parameters, nullptr, nullptr, 0,
                                        &created));
  const std::shared_ptr<xnn_operator> op(created, xnn_delete_operator);
  check(xnn_reshape_unary_elementwise_nc(op.get(), 1, job.n, job.n, job.n, nullptr));
  check(xnn_setup_unary_elementwise_nc(op.get(), job.x, job.y));
  return [op] { xnn_run_operator(op.get(), nullptr); };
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
