#include "bench/errors.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "bench/exact.hpp"
#include "tools/accuracy/judge.hpp"
#include "tools/accuracy/measure.hpp"
#include "tools/accuracy/samples.hpp"
#include "tools/reference/precise.hpp"
#include "tools/reference/quantised.hpp"

namespace ogee::bench {
namespace {

constexpr std::uint64_t f32_stride = 1021;
constexpr std::size_t f64_samples = 1U << 15U;

proof::Bound fast_bound(const Job& job) {
  if (job.form == Form::forward || job.form == Form::backward) {
    return proof::bound_of(task_of(job), OGEE_FAST);
  }
  proof::Bound bound = proof::plain_bound(static_cast<ogee_type>(job.type), OGEE_FAST);
  if (job.function == "softmax" || job.form == Form::attention) {
    bound.tolerance *= 2;
    bound.relative_from = FLT_MIN;
  }
  return bound;
}

// In steps. A table is allowed half of one, and softmax one.
proof::Error quantised_error(const Job& job) {
  namespace exact = reference::quantised;
  const auto form_of = [&job](Quantisation plain) {
    return ogee_quantisation{job.type == Type::int8 ? OGEE_INT8 : OGEE_UINT8, plain.scale, plain.zero_point};
  };
  const ogee_quantisation input = form_of(usual_quantisation(job.type));
  const std::span bytes(static_cast<const std::uint8_t*>(job.x), job.n);
  std::vector<float> x(job.n);
  std::ranges::transform(bytes, x.begin(),
                         [&](std::uint8_t q) { return static_cast<float>(exact::value_of(q, input)); });

  Job in_f32 = job;
  in_f32.type = Type::f32;
  in_f32.x = x.data();
  const Exact results = exact_results(in_f32, false);
  proof::Error error;
  for (std::size_t i = 0; i < job.n; ++i) {
    const double steps = exact::steps_between(static_cast<const std::uint8_t*>(job.y)[i],
                                              static_cast<double>(results[i]), form_of(job.output_quantisation()));
    error.merge({{steps, x[i]}, {job.form == Form::row ? steps : 2 * steps, x[i]}});
  }
  return error;
}

bool can_judge(Type type) { return type != Type::f64 || reference::can_judge_f64(); }

}  // namespace

bool can_sweep(const Operation& operation) {
  return operation.form == Form::forward || operation.form == Form::backward;
}

std::string swept_inputs(Type type) {
  if (type == Type::f32) {
    return "one of " + std::to_string(f32_stride) + " values";
  }
  return type == Type::f64 ? "samples" : "every value";
}

std::optional<proof::Error> swept_error(const Contender& contender, const Operation& operation, Type type,
                                        std::span<const float> tensor) {
  if (is_quantised(type)) {
    std::vector<double> values(tensor.begin(), tensor.end());
    for (int steps = INT8_MIN; tensor.empty() && steps <= INT8_MAX; ++steps) {
      values.push_back(steps * static_cast<double>(usual_quantisation(type).scale));
    }
    return workload_error(contender, operation, Workload({.cols = values.size()}, type, {values, {}, {}}, {}));
  }
  if (!can_judge(type)) {
    return std::nullopt;
  }
  const catalogue::Task task = task_of(operation.job({}, type));
  const auto kernel = [&](const void* x, void* y, std::size_t n) {
    const catalogue::Array dy = task.dy_at(x, n);
    Job job = operation.job({.cols = n}, type);
    job.x = x;
    job.dy = task.pass.backward ? dy.data() : nullptr;
    job.y = y;
    job.timed = false;
    contender.prepare(job)();
  };
  if (tensor.empty() && type != Type::f64) {
    return proof::measure(task, OGEE_FAST, kernel, proof::Inputs::every(type == Type::f32 ? f32_stride : 1, task.type));
  }
  const catalogue::Array values =
      tensor.empty() ? proof::samples(task, f64_samples) : catalogue::Array(task.type, tensor);
  return proof::measure(task, OGEE_FAST, kernel, proof::Inputs::given(values));
}

std::optional<proof::Error> workload_error(const Contender& contender, const Operation& operation,
                                           const Workload& workload) {
  const Job job = workload.run_once(contender, operation.job(workload.shape(), workload.type()));
  if (is_quantised(job.type)) {
    return quantised_error(job);
  }
  if (!can_judge(job.type)) {
    return std::nullopt;
  }
  const Exact exact = exact_results(job, contender.strict);
  // Absolute bounds scale with the other factor.
  const void* factor = job.form == Form::gated ? job.second : job.dy;
  const bool has_factor = factor != nullptr && job.form != Form::reduction_backward;
  return proof::judge(fast_bound(job), view(job, job.x, exact.size()), exact, view(job, job.y, exact.size()),
                      view(job, factor, has_factor ? job.n : 0));
}

}  // namespace ogee::bench
