#include "bench/errors.hpp"

#include <cfloat>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "tools/accuracy/judge.hpp"
#include "tools/accuracy/measure.hpp"
#include "tools/reference/gated.hpp"
#include "tools/reference/reference.hpp"
#include "tools/reference/rows.hpp"

namespace ogee::bench {
namespace {

namespace rows = reference::rows;
using rows::Exact;

const float* floats(const void* array) { return static_cast<const float*>(array); }

catalogue::Arguments narrowed(const Arguments& arguments) {
  return {static_cast<float>(arguments[0]), static_cast<float>(arguments[1]), static_cast<float>(arguments[2])};
}

Exact exact_row(const Job& job, rows::Row x, std::size_t row) {
  if (job.form == Form::attention) {
    const rows::Row mask(floats(job.second) + (row % job.shape.queries() * x.size()), x.size());
    return rows::attention_softmax(x, job.argument<float>(0), mask, 1, -INFINITY, x.size());
  }
  if (job.form == Form::reduction) {
    return {rows::logsumexp(x)};
  }
  return job.function == "softmax" ? rows::softmax(x) : rows::log_softmax(x);
}

Exact exact_rows(const Job& job) {
  const auto [count, cols, inner] = job.shape;
  const std::size_t results = job.form == Form::reduction ? 1 : cols;
  Exact exact(count * results * inner);
  std::vector<float> x(cols);
  for (std::size_t row = 0; row < count; ++row) {
    for (std::size_t lane = 0; lane < inner; ++lane) {
      for (std::size_t i = 0; i < cols; ++i) {
        x[i] = floats(job.x)[(((row * cols) + i) * inner) + lane];
      }
      const Exact y = exact_row(job, x, row);
      for (std::size_t i = 0; i < results; ++i) {
        exact[(((row * results) + i) * inner) + lane] = y[i];
      }
    }
  }
  return exact;
}

// The activation at x plus any bias, or its derivative times dy.
Exact exact_activation(const Job& job) {
  std::vector<float> x(floats(job.x), floats(job.x) + job.n);
  for (std::size_t i = 0; job.form == Form::biased && i < job.n; ++i) {
    x[i] += floats(job.second)[i % job.shape.cols];
  }
  Exact exact(job.n);
  reference::evaluate(catalogue::find_function(job.activation), narrowed(job.arguments), x, exact,
                      {floats(job.dy), job.form == Form::backward ? job.n : 0});
  return exact;
}

Exact exact_gated(const Job& job) {
  if (job.activation.empty()) {
    return rows::tabulate(job.n, [&](std::size_t i) {
      const auto terms = reference::gated::swiglu_clamped(floats(job.x)[i], floats(job.second)[i],
                                                          job.argument<float>(0), job.arguments[1]);
      return terms.activation.value * terms.factor.value;
    });
  }
  const Exact activation = exact_activation(job);
  return rows::tabulate(job.n, [&](std::size_t i) { return activation[i] * floats(job.second)[i]; });
}

Exact exact_results(const Job& job) {
  switch (job.form) {
    case Form::forward:
    case Form::backward:
    case Form::biased:
      return exact_activation(job);
    case Form::from_output:
      return rows::tabulate(job.n, [&](std::size_t i) {
        const double y = floats(job.x)[i];
        return floats(job.dy)[i] * (1 - y) * (job.activation == "tanh" ? 1 + y : y);
      });
    case Form::gated:
      return exact_gated(job);
    case Form::dropout:  // each library draws its own mask, so only the kept elements can be judged
      return rows::tabulate(job.n, [&](std::size_t i) {
        return floats(job.y)[i] == 0 ? 0 : floats(job.x)[i] / (1.0 - job.argument<float>(0));
      });
    case Form::attention:
    case Form::row:
    case Form::reduction:
      return exact_rows(job);
    default:
      return {};
  }
}

proof::Bound fast_bound(const Operation& operation) {
  if (can_sweep(operation)) {
    const catalogue::Pass pass{.backward = operation.is_backward()};
    return proof::bound_of(catalogue::find_function(operation.function), OGEE_FAST, narrowed(operation.arguments),
                           pass);
  }
  if (operation.name == "softmax" || operation.form == Form::attention) {
    return {.tolerance = 2e-5, .relative_from = FLT_MIN, .promises = {}};
  }
  return {.tolerance = 1e-5, .promises = {}};
}

}  // namespace

bool can_sweep(const Operation& operation) {
  return operation.form == Form::forward || operation.form == Form::backward;
}

std::optional<proof::Error> swept_error(const Contender& contender, const Operation& operation, Type type,
                                        std::span<const float> tensor) {
  if (type != Type::f32) {
    return std::nullopt;
  }
  const proof::Inputs inputs = tensor.empty() ? proof::Inputs::every(1021) : proof::Inputs::given(tensor);
  const catalogue::Pass pass{.backward = operation.is_backward()};
  const auto kernel = [&](const float* x, float* y, std::size_t n) {
    const std::vector<float> dy = pass.dy_at({x, n});
    Job job = operation.job({.cols = n});
    job.x = x;
    job.dy = dy.data();
    job.y = y;
    job.timed = false;
    contender.prepare(job)();
  };
  return proof::measure(catalogue::find_function(operation.function), narrowed(operation.arguments), OGEE_FAST, kernel,
                        inputs, pass);
}

std::optional<proof::Error> workload_error(const Contender& contender, const Operation& operation,
                                           const Workload& workload) {
  if (workload.type() != Type::f32) {
    return std::nullopt;
  }
  const Job job = workload.run_once(contender, operation.job(workload.shape()));
  const Exact exact = exact_results(job);
  if (exact.empty()) {
    return std::nullopt;
  }
  const float* factor = floats(job.form == Form::gated ? job.second : job.dy);
  return proof::judge(fast_bound(operation), {floats(job.x), exact.size()}, exact, {floats(job.y), exact.size()},
                      {factor, factor == nullptr ? 0 : job.n});
}

}  // namespace ogee::bench
