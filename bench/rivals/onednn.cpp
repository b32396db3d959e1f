// oneDNN's element-wise primitive, created once and run through the C interface, which allocates less.
#include <array>
#include <dnnl.hpp>
#include <map>
#include <stdexcept>

#include "bench/contender.hpp"
#include "bench/rivals/constants.hpp"

namespace ogee::bench {
namespace {

struct Operation {
  dnnl::algorithm algorithm;
  float alpha = 0;
  float beta = 0;
};

std::map<std::string_view, Operation> operations(const Job& job) {
  using enum dnnl::algorithm;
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
  };
}

Call prepare(const Job& job) {
  const auto offered = operations(job);
  if (!offered.contains(job.function)) {
    return {};
  }
  const auto [algorithm, alpha, beta] = offered.at(job.function);
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  static const dnnl::stream stream(engine);
  const dnnl::memory::desc shape({static_cast<dnnl::memory::dim>(job.n)}, dnnl::memory::data_type::f32,
                                 dnnl::memory::format_tag::a);
  const dnnl::eltwise_forward primitive(
      {engine, dnnl::prop_kind::forward_inference, algorithm, shape, shape, alpha, beta});
  const dnnl::memory x(shape, engine, const_cast<float*>(job.x));
  const dnnl::memory y(shape, engine, job.y);
  return [primitive, x, y] {
    const std::array<dnnl_exec_arg_t, 2> operands{{{DNNL_ARG_SRC, x.get()}, {DNNL_ARG_DST, y.get()}}};
    dnnl_primitive_execute(primitive.get(), stream.get(), operands.size(), operands.data());
  };
}

}  // namespace

void ogee_bench_add_rivals(std::string_view backend, std::vector<Contender>& rivals) {
  if (backend == "avx2" && dnnl::get_effective_cpu_isa() != dnnl::cpu_isa::avx2) {
    throw std::runtime_error("oneDNN is not held to AVX2");
  }
  rivals.push_back({"oneDNN", OGEE_PACKAGE_VERSION, Kind::library_call, prepare});
}

}  // namespace ogee::bench
