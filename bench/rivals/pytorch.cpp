// PyTorch's CPU kernels, called past the dispatcher and into an existing tensor wherever it allows.
#include <ATen/core/Tensor.h>
#include <ATen/ops/_log_softmax_backward_data_cpu_dispatch.h>
#include <ATen/ops/_log_softmax_cpu_dispatch.h>
#include <ATen/ops/_prelu_kernel_backward_cpu_dispatch.h>
#include <ATen/ops/_prelu_kernel_cpu_dispatch.h>
#include <ATen/ops/_softmax_backward_data_cpu_dispatch.h>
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
#include <ATen/ops/sum_cpu_dispatch.h>
#include <ATen/ops/tanh_backward_cpu_dispatch.h>
#include <ATen/ops/tanh_cpu_dispatch.h>
#include <ATen/ops/threshold_backward_cpu_dispatch.h>
#include <ATen/ops/threshold_cpu_dispatch.h>

#include <cstdint>
#include <functional>
#include <map>
#include <numbers>
#include <string>
#include <vector>

#include "bench/contender.hpp"
#include "bench/rivals/constants.hpp"

namespace ogee::bench {
namespace {

namespace cpu = at::cpu;
using at::Tensor;

constexpr int softplus_threshold = 20;  // PyTorch's default

const std::map<Type, at::ScalarType> dtypes{
    {Type::f32, at::kFloat}, {Type::f64, at::kDouble}, {Type::f16, at::kHalf}, {Type::bf16, at::kBFloat16}};

Tensor view(const Job& job, const void* data, const std::vector<std::size_t>& sizes) {
  return at::from_blob(const_cast<void*>(data), std::vector<std::int64_t>(sizes.begin(), sizes.end()),
                       dtypes.at(job.type));
}

Tensor scratch(const Job& job) { return at::empty({static_cast<std::int64_t>(job.n)}, dtypes.at(job.type)); }
Tensor constant(const Job& job, double value) { return at::scalar_tensor(value, dtypes.at(job.type)); }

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
  offer("heaviside", [zero = constant(job, 0)](auto& y, auto& x) { cpu::heaviside_out(y, x, zero); });
  if (job.form == Form::forward) {
    offer("log_sigmoid", [saved = scratch(job)](auto& y, auto& x) {
      Tensor buffer = saved;
      cpu::log_sigmoid_forward_out(y, buffer, x);
    });
    offer("softsign", [saved = scratch(job), one = constant(job, 1)](auto& y, auto& x) {
      Tensor size = saved;
      cpu::div_out(y, x, cpu::add_(at::abs_out(size, x), one));
    });
  }
}

Call activation(const Job& job) {
  const std::vector sizes = job.form == Form::biased ? std::vector{job.shape.rows, job.shape.cols} : std::vector{job.n};
  Tensor y = view(job, job.y, sizes);
  const Tensor x = job.x == job.y ? y : view(job, job.x, sizes);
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
  const Tensor second = view(job, job.second, {job.shape.cols});
  if (job.form == Form::biased) {
    return [=]() mutable { f(y, cpu::add_out(y, x, second)); };
  }
  return [=]() mutable {
    f(y, x);
    cpu::mul_(y, second);
  };
}

// The job's y = dy f'(x), for the named operation.
Call backward(const Job& job, std::string_view name) {
  Tensor output = view(job, job.y, {job.n});
  const Tensor input = job.x == job.y ? output : view(job, job.x, {job.n});
  const Tensor gradient = view(job, job.dy, {job.n});
  Call call;
  const auto offer = [&](std::string_view function, const auto& kernel) {
    if (name == function) {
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
  const auto bell = [&job](double factor, double sign) {
    return [factor = constant(job, factor), sign = constant(job, sign)](auto& dx, auto& dy, auto& u) {
      cpu::mul_(cpu::mul_(cpu::exp_(cpu::mul_(cpu::mul_out(dx, u, u), sign)), factor), dy);
    };
  };
  const auto elu = [](double alpha, double scale, double input_scale) {
    return [=](auto& dx, auto& dy, auto& x) { cpu::elu_backward_out(dx, dy, alpha, scale, input_scale, false, x); };
  };
  const double a = job.arguments[0];
  const double b = job.arguments[1];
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

// The steps of autograd, with the activation worked out again as ogee does.
Call gated_backward(const Job& job) {
  Job of_gate = job;
  of_gate.form = Form::forward;
  of_gate.y = job.d_second;
  const Call value = activation(of_gate);
  if (!value) {
    return {};
  }
  Job of_slope = job;
  const bool from_output = job.activation == "sigmoid";
  of_slope.x = from_output ? job.d_second : job.x;
  const Call slope = backward(of_slope, std::string(job.activation) + (from_output ? "_grad_from_output" : "_grad"));
  return [value, slope, up = view(job, job.second, {job.n}), dy = view(job, job.dy, {job.n}),
          d_gate = view(job, job.y, {job.n}), d_up = view(job, job.d_second, {job.n})]() mutable {
    value();
    slope();
    cpu::mul_(d_gate, up);
    cpu::mul_(d_up, dy);
  };
}

// Both kernels allocate their results.
Call prelu(const Job& job) {
  const std::vector sizes = job.shape.extents();
  const Tensor x = view(job, job.x, sizes);
  const Tensor slopes = view(job, job.second, job.shape.per_column());
  const Tensor y = view(job, job.y, sizes);
  if (job.form == Form::prelu) {
    return [=, timed = job.timed] {
      if (const Tensor result = cpu::_prelu_kernel(x, slopes); !timed) {
        y.copy_(result);
      }
    };
  }
  const std::vector<std::int64_t> others =
      job.shape.inner == 1 ? std::vector<std::int64_t>{0} : std::vector<std::int64_t>{0, 2};
  return [=, timed = job.timed, dy = view(job, job.dy, sizes),
          d_slopes = view(job, job.d_second, {job.shape.cols})]() mutable {
    const auto [dx, terms] = cpu::_prelu_kernel_backward(dy, x, slopes);
    cpu::sum_out(d_slopes, terms, others);
    if (!timed) {
      y.copy_(dx);
    }
  };
}

Call along_rows(const Job& job) {
  const auto [rows, cols, inner] = job.shape;
  const Tensor x = view(job, job.x, job.shape.extents());
  if (job.form == Form::reduction) {
    Tensor y = view(job, job.y, inner == 1 ? std::vector{rows} : std::vector{rows, inner});
    return [=]() mutable { at::logsumexp_out(y, x, {1}); };
  }
  Tensor y = view(job, job.y, job.shape.extents());
  const bool is_log = job.function.starts_with("log_");
  if (job.form == Form::row) {
    return [=, kernel = is_log ? cpu::_log_softmax_out : cpu::_softmax_out]() mutable { kernel(y, x, 1, false); };
  }
  if (job.form == Form::reduction_backward) {
    return [=, dy = view(job, job.dy, Shape{rows, 1, inner}.extents())]() mutable {
      cpu::mul_(cpu::_softmax_out(y, x, 1, false), dy);
    };
  }
  const auto kernel = is_log ? cpu::_log_softmax_backward_data_out : cpu::_softmax_backward_data_out;
  return [=, dy = view(job, job.dy, job.shape.extents())]() mutable { kernel(y, dy, x, 1, x.scalar_type()); };
}

// One pass for the scale and the mask, then softmax in place.
Call attention(const Job& job) {
  const std::vector sizes{job.shape.heads(), job.shape.queries(), job.shape.cols};
  return [y = view(job, job.y, sizes), x = view(job, job.x, sizes), mask = view(job, job.second, {sizes[1], sizes[2]}),
          scale = at::Scalar(job.arguments[0])]() mutable {
    cpu::_softmax_out(y, cpu::add_out(y, mask, x, scale), 2, false);
  };
}

// The steps of torch.dropout on the CPU, without its two allocations. Its backward pass is left out: it reads a
// saved mask, which ogee's draws again.
Call dropout(const Job& job) {
  const double kept = 1.0 - job.arguments[0];
  return [y = view(job, job.y, {job.n}), x = view(job, job.x, {job.n}), noise = scratch(job), kept,
          scale = constant(job, 1 / kept)]() mutable {
    cpu::mul_out(y, x, cpu::mul_(cpu::bernoulli_(noise, kept), scale));
  };
}

Call prepare(const Job& job) {
  if (!dtypes.contains(job.type)) {
    return {};
  }
  switch (job.form) {
    case Form::backward:
    case Form::from_output:
      return backward(job, job.function);
    case Form::gated_backward:
      return gated_backward(job);
    case Form::prelu:
    case Form::prelu_backward:
      return prelu(job);
    case Form::row:
    case Form::row_backward:
    case Form::reduction:
    case Form::reduction_backward:
      return along_rows(job);
    case Form::attention:
      return attention(job);
    case Form::dropout:
      return job.function == "dropout" ? dropout(job) : Call();
    default:
      return activation(job);
  }
}

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  rivals.push_back({"PyTorch", OGEE_PACKAGE_VERSION, Kind::library_call, prepare});
}

}  // namespace ogee::bench
