#include "bench/ours.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>
#include <string>

#include "bench/contenders.hpp"
#include "bench/operations.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {
namespace {

void check(const Job& job, ogee_status status) {
  if (status != OGEE_OK) {
    throw std::invalid_argument(fmt::format("{}: {}", job.function, ogee_status_message(status)));
  }
}

// Tries the call first, because a refusal would be timed as a very quick kernel.
Call checked(const Job& job, auto call) {
  check(job, call());
  return call;
}

#define OGEE_TAKE_ARGUMENT(name, rule, usual) const float name = job.arguments[taken++];
// The last arguments are the tail of a row of functions.def.
#define OGEE_OFFER(name, entry, operands, ...)                                                                     \
  if (job.function == (name)) {                                                                                    \
    OGEE_PARAMETERS(OGEE_TAKE_ARGUMENT, __VA_ARGS__)                                                               \
    return checked(job,                                                                                            \
                   [=] { return entry(OGEE_EXPAND operands, OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier); }); \
  }

Call prepare_direct(const Job& job, ogee_accuracy tier) {
  std::size_t taken = 0;
  const float* x = job.x;
  const float* second = job.second;
  float* y = job.y;
  const std::size_t n = job.n;
  const Shape shape = job.shape;

#define OGEE_FUNCTION(name, ...)                                                        \
  OGEE_OFFER(#name, ogee_##name##_f32, (x, y, n), __VA_ARGS__)                          \
  OGEE_OFFER(#name "_grad", ogee_##name##_backward_f32, (x, second, y, n), __VA_ARGS__) \
  OGEE_OFFER("bias_" #name, ogee_bias_##name##_f32, (x, second, y, shape.rows, shape.cols), __VA_ARGS__)
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#define OGEE_GATED(name, ...) OGEE_OFFER(#name, ogee_##name##_f32, (x, second, y, n), __VA_ARGS__)
#include "ogee/gated.def"
#undef OGEE_GATED
  OGEE_OFFER("sigmoid_grad_from_output", ogee_sigmoid_backward_from_output_f32, (x, second, y, n), "")
  OGEE_OFFER("tanh_grad_from_output", ogee_tanh_backward_from_output_f32, (x, second, y, n), "")
  OGEE_OFFER("softmax", ogee_softmax_axis_f32, (x, y, shape.rows, shape.cols, shape.inner), "")
  OGEE_OFFER("log_softmax", ogee_log_softmax_axis_f32, (x, y, shape.rows, shape.cols, shape.inner), "")
  OGEE_OFFER("logsumexp", ogee_logsumexp_axis_f32, (x, y, shape.rows, shape.cols, shape.inner), "")

  if (job.form == Form::attention) {
    ogee_attention attention{};
    attention.scale = job.arguments[0];
    attention.mask = second;
    attention.mask_type = OGEE_F32;
    attention.mask_stride = shape.cols;
    return checked(job, [=, heads = shape.heads(), queries = shape.queries()] {
      return ogee_attention_softmax_f32(x, y, heads, queries, shape.cols, &attention, tier);
    });
  }
  if (job.form == Form::dropout) {
    return checked(job, [=, p = job.arguments[0]] { return ogee_dropout_f32(x, y, n, p, 0, 0); });
  }
  throw std::invalid_argument(fmt::format("{} cannot be timed", job.function));
}

Call prepare_general(const Job& job, ogee_accuracy tier, ogee_parallel_for parallel) {
  const Operation& operation = find_operation(job.function);
  const std::string function(operation.function);
  const std::array<double, 3> parameters{job.arguments[0], job.arguments[1], job.arguments[2]};
  ogee_request request{};
  request.function = function.c_str();
  request.accuracy = tier;
  request.parameters = parameters.data();
  request.parameter_count = ogee_find_function(request.function)->parameter_count;
  if (operation.is_backward()) {
    request.direction = job.form == Form::backward ? OGEE_BACKWARD : OGEE_BACKWARD_FROM_OUTPUT;
  }
  ogee_plan plan;
  check(job, ogee_resolve(&request, &plan));

  ogee_operands operands{};
  operands.rows = job.shape.rows;
  operands.cols = job.shape.cols;
  operands.x.data = job.x;
  operands.up.data = job.form == Form::gated ? job.second : nullptr;
  operands.dy.data = operation.is_backward() ? job.second : nullptr;
  operands.bias = job.form == Form::biased ? job.second : nullptr;
  operands.y.data = job.y;
  return checked(job, [=] { return ogee_run(&plan, &operands, parallel.threads > 1 ? &parallel : nullptr); });
}

}  // namespace

Contender direct_contender(ogee_accuracy tier) {
  return {fmt::format("ogee {}", catalogue::tier_name(tier)), ogee_version(), Kind::library_call,
          [tier](const Job& job) { return prepare_direct(job, tier); }};
}

Contender general_contender(ogee_accuracy tier, std::size_t threads) {
  const ogee_parallel_for parallel = threads > 1 ? load_openmp(threads) : ogee_parallel_for{};
  return {fmt::format("{}-thread ogee", threads), ogee_version(), Kind::library_call,
          [=](const Job& job) { return prepare_general(job, tier, parallel); }};
}

}  // namespace ogee::bench
