// PyTorch's CPU kernels, called past the dispatcher and into an existing tensor.
#include <ATen/core/Tensor.h>
#include <ATen/ops/clamp_cpu_dispatch.h>
#include <ATen/ops/clamp_min_cpu_dispatch.h>
#include <ATen/ops/elu_cpu_dispatch.h>
#include <ATen/ops/erf_cpu_dispatch.h>
#include <ATen/ops/exp_cpu_dispatch.h>
#include <ATen/ops/expm1_cpu_dispatch.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/gelu_cpu_dispatch.h>
#include <ATen/ops/leaky_relu_cpu_dispatch.h>
#include <ATen/ops/sigmoid_cpu_dispatch.h>
#include <ATen/ops/silu_cpu_dispatch.h>
#include <ATen/ops/softplus_cpu_dispatch.h>
#include <ATen/ops/tanh_cpu_dispatch.h>

#include <cstdint>

#include "bench/contender.hpp"
#include "bench/rivals/constants.hpp"

namespace ogee::bench {
namespace {

Call prepare(const Job& job) {
  const auto n = static_cast<std::int64_t>(job.n);
  at::Tensor output = at::from_blob(job.y, {n}, at::kFloat);
  const at::Tensor input = job.x == job.y ? output : at::from_blob(const_cast<float*>(job.x), {n}, at::kFloat);
  Call call;
  const auto offer = [&](std::string_view function, const auto& kernel) {
    if (job.function == function) {
      call = [output, input, kernel = kernel]() mutable { kernel(output, input); };
    }
  };
  const at::Scalar a = job.arguments[0];
  const at::Scalar b = job.arguments[1];

  namespace cpu = at::cpu;
  offer("exp", cpu::exp_out);
  offer("expm1", cpu::expm1_out);
  offer("tanh", cpu::tanh_out);
  offer("erf", cpu::erf_out);
  offer("sigmoid", cpu::sigmoid_out);
  offer("silu", cpu::silu_out);
  offer("gelu", [](auto& y, auto& x) { cpu::gelu_out(y, x); });
  offer("gelu_tanh", [](auto& y, auto& x) { cpu::gelu_out(y, x, "tanh"); });
  offer("elu", [a](auto& y, auto& x) { cpu::elu_out(y, x, a); });
  offer("selu", [](auto& y, auto& x) { cpu::elu_out(y, x, selu_alpha, selu_scale); });
  offer("softplus", [a](auto& y, auto& x) { cpu::softplus_out(y, x, a); });
  offer("relu", [](auto& y, auto& x) { cpu::clamp_min_out(y, x, 0); });
  offer("relu6", [](auto& y, auto& x) { cpu::clamp_out(y, x, 0, 6); });
  offer("clamp", [a, b](auto& y, auto& x) { cpu::clamp_out(y, x, a, b); });
  offer("leaky_relu", [a](auto& y, auto& x) { cpu::leaky_relu_out(y, x, a); });
  return call;
}

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"PyTorch", OGEE_PACKAGE_VERSION, Kind::library_call, prepare});
}

}  // namespace ogee::bench
