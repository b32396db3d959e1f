// PyTorch's CPU kernels, called past the dispatcher and into an existing tensor wherever it allows.
#include <ATen/core/Tensor.h>
#include <ATen/ops/_log_softmax_cpu_dispatch.h>
#include <ATen/ops/_softmax_cpu_dispatch.h>
#include <ATen/ops/abs.h>
#include <ATen/ops/add_cpu_dispatch.h>
#include <ATen/ops/bernoulli_cpu_dispatch.h>
#include <ATen/ops/clamp_cpu_dispatch.h>
#include <ATen/ops/clamp_min_cpu_dispatch.h>
#include <ATen/ops/div_cpu_dispatch.h>
#include <ATen/ops/elu_backward_cpu_dispatch.h>
#include <ATen/ops/elu_cpu_dispatch.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/erf_cpu_dispatch.h>
#include <ATen/ops/erfc_cpu_dispatch.h>
#include <ATen/ops/erfinv_cpu_dispatch.h>
#include <ATen/ops/exp_cpu_dispatch.h>
#include <ATen/ops/expm1_cpu_dispatch.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/gelu_backward_cpu_dispatch.h>
#include <ATen/ops/gelu_cpu_dispatch.h>
#include <ATen/ops/hardsigmoid_backward_cpu_dispatch.h>
#include <ATen/ops/hardsigmoid_cpu_dispatch.h>
#include <ATen/ops/hardswish_backward_cpu_dispatch.h>
#include <ATen/ops/hardswish_cpu_dispatch.h>
#include <ATen/ops/hardtanh_backward_cpu_dispatch.h>
#include <ATen/ops/heaviside_cpu_dispatch.h>
#include <ATen/ops/leaky_relu_backward_cpu_dispatch.h>
#include <ATen/ops/leaky_relu_cpu_dispatch.h>
#include <ATen/ops/log_sigmoid_backward_cpu_dispatch.h>
#include <ATen/ops/log_sigmoid_forward_cpu_dispatch.h>
#include <ATen/ops/logit_backward_cpu_dispatch.h>
#include <ATen/ops/logit_cpu_dispatch.h>
#include <ATen/ops/logsumexp.h>
#include <ATen/ops/mish_backward_cpu_dispatch.h>
#include <ATen/ops/mish_cpu_dispatch.h>
#include <ATen/ops/mul_cpu_dispatch.h>
#include <ATen/ops/scalar_tensor.h>
#include <ATen/ops/sigmoid_backward_cpu_dispatch.h>
#include <ATen/ops/sigmoid_cpu_dispatch.h>
#include <ATen/ops/sign_cpu_dispatch.h>
#include <ATen/ops/silu_backward_cpu_dispatch.h>
#include <ATen/ops/silu_cpu_dispatch.h>
#include <ATen/ops/softplus_backward_cpu_dispatch.h>
#include <ATen/ops/softplus_cpu_dispatch.h>
#include <ATen/ops/special_ndtr.h>
#include <ATen/ops/tanh_backward_cpu_dispatch.h>
#include <ATen/ops/tanh_cpu_dispatch.h>
#include <ATen/ops/threshold_backward_cpu_dispatch.h>
#include <ATen/ops/threshold_cpu_dispatch.h>

#include <cstdint>
#include <functional>
#include <numbers>
#include <vector>

#include "bench/contender.hpp"
#include "bench/rivals/constants.hpp"

namespace ogee::bench {
namespace {

namespace cpu = at::cpu;
using at::Tensor;

constexpr int softplus_threshold = 20;  // PyTorch's default

Tensor view(const float* data, const std::vector<std::size_t>& sizes) {
  return at::from_blob(const_cast<float*>(data), std::vector<std::int64_t>(sizes.begin(), sizes.end()), at::kFloat);
}

Tensor scratch(const Job& job) { return at::empty({static_cast<std::int64_t>(job.n)}, at::kFloat); }
Tensor constant(double value) { return at::scalar_tensor(value, at::kFloat); }

// Calls `use` with the activation's kernel(y, x), if PyTorch has one.
void with_activation(const Job& job, const auto& use) {
  const auto offer = [&](std::string_view function, const auto& kernel) {
    if (job.activation == function) {
      use(kernel);
    }
  };
  const at::Scalar a = job.arguments[0];
  const at::Scalar b = job.arguments[1];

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
  offer("celu", [a, inverse = 1 / job.arguments[0]](auto& y, auto& x) { cpu::elu_out(y, x, a, 1, inverse); });
  offer("mish", cpu::mish_out);
  offer("hardsigmoid", cpu::hardsigmoid_out);
  offer("hardswish", cpu::hardswish_out);
  offer("thresholded_relu", [a](auto& y, auto& x) { cpu::threshold_out(y, x, a, 0); });
  offer("identity", [](auto& y, auto& x) { y.copy_(x); });
  offer("logit", [](auto& y, auto& x) { cpu::logit_out(y, x); });
  offer("erfc", cpu::erfc_out);
  offer("erfinv", cpu::erfinv_out);
  offer("normal_cdf", at::special_ndtr_out);
  offer("sign", cpu::sign_out);
  offer("heaviside", [zero = constant(0)](auto& y, auto& x) { cpu::heaviside_out(y, x, zero); });
  if (job.form == Form::forward) {
    offer("log_sigmoid", [saved = scratch(job)](auto& y, auto& x) {
      Tensor buffer = saved;
      cpu::log_sigmoid_forward_out(y, buffer, x);
    });
    offer("softsign", [saved = scratch(job), one = constant(1)](auto& y, auto& x) {
      Tensor size = saved;
      cpu::div_out(y, x, cpu::add_(at::abs_out(size, x), one));
    });
  }
}

Call activation(const Job& job) {
  const std::vector sizes = job.form == Form::biased ? std::vector{job.shape.rows, job.shape.cols} : std::vector{job.n};
  Tensor y = view(job.y, sizes);
  const Tensor x = job.x == job.y ? y : view(job.x, sizes);
  Call call;
  if (job.form == Form::forward) {
    with_activation(job, [&](const auto& kernel) { call = [y, x, kernel = kernel]() mutable { kernel(y, x); }; });
    return call;
  }
  std::function<void(Tensor&, const Tensor&)> f;
  with_activation(job, [&](const auto& kernel) { f = kernel; });
  if (!f) {
    return {};
  }
  const Tensor second = view(job.second, {job.shape.cols});
  if (job.form == Form::biased) {
    return [=]() mutable { f(y, cpu::add_out(y, x, second)); };
  }
  return [=]() mutable {
    f(y, x);
    cpu::mul_(y, second);
  };
}

Call backward(const Job& job) {
  Tensor output = view(job.y, {job.n});
  const Tensor input = job.x == job.y ? output : view(job.x, {job.n});
  const Tensor gradient = view(job.second, {job.n});
  Call call;
  const auto offer = [&](std::string_view function, const auto& kernel) {
    if (job.function == function) {
      call = [output, gradient, input, kernel = kernel]() mutable { kernel(output, gradient, input); };
    }
  };
  const auto allocating = [timed = job.timed](auto kernel) {
    return [=](auto& dx, auto& dy, auto& x) {
      if (const Tensor result = kernel(dy, x); !timed) {
        dx.copy_(result);
      }
    };
  };
  // Autograd has no kernel for these, but a chain of operators: factor e^(sign u^2) dy.
  const auto bell = [](double factor, double sign) {
    return [factor = constant(factor), sign = constant(sign)](auto& dx, auto& dy, auto& u) {
      cpu::mul_(cpu::mul_(cpu::exp_(cpu::mul_(cpu::mul_out(dx, u, u), sign)), factor), dy);
    };
  };
  const auto elu = [](float alpha, float scale, float input_scale) {
    return [=](auto& dx, auto& dy, auto& x) { cpu::elu_backward_out(dx, dy, alpha, scale, input_scale, false, x); };
  };
  const float a = job.arguments[0];
  const float b = job.arguments[1];
  constexpr double erf_slope = 2 * std::numbers::inv_sqrtpi;

  offer("sigmoid_grad_from_output", cpu::sigmoid_backward_out);
  offer("tanh_grad_from_output", cpu::tanh_backward_out);
  offer("silu_grad", cpu::silu_backward_out);
  offer("gelu_grad", [](auto& dx, auto& dy, auto& x) { cpu::gelu_backward_out(dx, dy, x); });
  offer("gelu_tanh_grad", [](auto& dx, auto& dy, auto& x) { cpu::gelu_backward_out(dx, dy, x, "tanh"); });
  offer("elu_grad", elu(a, 1, 1));
  offer("selu_grad", elu(selu_alpha, selu_scale, 1));
  offer("celu_grad", elu(a, 1, 1 / a));
  offer("softplus_grad",
        [a](auto& dx, auto& dy, auto& x) { cpu::softplus_backward_out(dx, dy, x, a, softplus_threshold); });
  offer("relu_grad", [](auto& dx, auto& dy, auto& x) { cpu::threshold_backward_out(dx, dy, x, 0); });
  offer("thresholded_relu_grad", [a](auto& dx, auto& dy, auto& x) { cpu::threshold_backward_out(dx, dy, x, a); });
  offer("relu6_grad", [](auto& dx, auto& dy, auto& x) { cpu::hardtanh_backward_out(dx, dy, x, 0, 6); });
  offer("clamp_grad", [a, b](auto& dx, auto& dy, auto& x) { cpu::hardtanh_backward_out(dx, dy, x, a, b); });
  offer("leaky_relu_grad", [a](auto& dx, auto& dy, auto& x) { cpu::leaky_relu_backward_out(dx, dy, x, a, false); });
  offer("hardsigmoid_grad", cpu::hardsigmoid_backward_out);
  offer("hardswish_grad", allocating(cpu::hardswish_backward));
  offer("mish_grad", allocating(cpu::mish_backward));
  offer("logit_grad", [](auto& dx, auto& dy, auto& x) { cpu::logit_backward_out(dx, dy, x); });
  offer("erf_grad", bell(erf_slope, -1));
  offer("erfc_grad", bell(-erf_slope, -1));
  offer("erfinv_grad",
        [rest = bell(1 / erf_slope, 1)](auto& dx, auto& dy, auto& x) { rest(dx, dy, cpu::erfinv_out(dx, x)); });
  // PyTorch's log_sigmoid backward is left out: it takes the forward call's e^-|x|, which ogee's works out from x.
  return call;
}

Call along_rows(const Job& job) {
  const auto [rows, cols, inner] = job.shape;
  const std::vector sizes = inner == 1 ? std::vector{rows, cols} : std::vector{rows, cols, inner};
  const Tensor x = view(job.x, sizes);
  if (job.form == Form::reduction) {
    Tensor y = view(job.y, inner == 1 ? std::vector{rows} : std::vector{rows, inner});
    return [=]() mutable { at::logsumexp_out(y, x, {1}); };
  }
  Tensor y = view(job.y, sizes);
  const auto kernel = job.function == "softmax" ? cpu::_softmax_out : cpu::_log_softmax_out;
  return [=]() mutable { kernel(y, x, 1, false); };
}

// One pass for the scale and the mask, then softmax in place.
Call attention(const Job& job) {
  const std::vector sizes{job.shape.heads(), job.shape.queries(), job.shape.cols};
  return [y = view(job.y, sizes), x = view(job.x, sizes), mask = view(job.second, {sizes[1], sizes[2]}),
          scale = at::Scalar(job.arguments[0])]() mutable {
    cpu::_softmax_out(y, cpu::add_out(y, mask, x, scale), 2, false);
  };
}

// The steps of torch.dropout on the CPU, without its two allocations.
Call dropout(const Job& job) {
  const double kept = 1.0 - job.arguments[0];
  return [y = view(job.y, {job.n}), x = view(job.x, {job.n}), noise = scratch(job), kept,
          scale = constant(1 / kept)]() mutable { cpu::mul_out(y, x, cpu::mul_(cpu::bernoulli_(noise, kept), scale)); };
}

Call prepare(const Job& job) {
  switch (job.form) {
    case Form::backward:
    case Form::from_output:
      return backward(job);
    case Form::row:
    case Form::reduction:
      return along_rows(job);
    case Form::attention:
      return attention(job);
    case Form::dropout:
      return dropout(job);
    default:
      return activation(job);
  }
}

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"PyTorch", OGEE_PACKAGE_VERSION, Kind::library_call, prepare});
}

}  // namespace ogee::bench
