#include "bench/exact.hpp"

#include <algorithm>
#include <cmath>

#include "tools/reference/reference.hpp"
#include "tools/reference/rows.hpp"

namespace ogee::bench {
namespace {

namespace rows = reference::rows;
using catalogue::View;

// The `line`-th run along the middle of a (rows, cols, inner) array.
std::size_t index_along(Shape shape, std::size_t line, std::size_t i) {
  return (((line / shape.inner * shape.cols) + i) * shape.inner) + (line % shape.inner);
}

Exact exact_line(const Job& job, std::size_t line) {
  const auto take = [&](const void* array, std::size_t its_line) {
    std::vector<double> values(job.shape.cols);
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = view(job, array, job.n)[index_along(job.shape, its_line, i)];
    }
    return values;
  };
  const std::vector<double> x = take(job.x, line);
  const bool is_log = job.function.starts_with("log_");
  switch (job.form) {
    case Form::attention:
      return rows::attention_softmax<double>(x, job.arguments[0], take(job.second, line % job.shape.queries()), 1,
                                             -HUGE_VAL, x.size());
    case Form::reduction:
      return {rows::logsumexp<double>(x)};
    case Form::reduction_backward:
      return rows::logsumexp_backward<double>(x, view(job, job.dy, job.n)[line]);
    case Form::row_backward:
      return is_log ? rows::log_softmax_backward<double>(x, take(job.dy, line))
                    : rows::softmax_backward<double>(x, take(job.dy, line));
    default:
      return is_log ? rows::log_softmax<double>(x) : rows::softmax<double>(x);
  }
}

Exact exact_rows(const Job& job) {
  Shape results = job.shape;
  results.cols = job.form == Form::reduction ? 1 : results.cols;
  Exact exact(results.size());
  for (std::size_t line = 0; line < results.rows * results.inner; ++line) {
    const Exact y = exact_line(job, line);
    for (std::size_t i = 0; i < results.cols; ++i) {
      exact[index_along(results, line, i)] = y[i];
    }
  }
  return exact;
}

// f(x), or dy f'(x).
Exact exact_activation(const Job& job, View x) {
  Exact exact(job.n);
  reference::evaluate(task_of(job), x, view(job, job.dy, job.dy == nullptr ? 0 : job.n), exact);
  return exact;
}

Exact exact_biased(const Job& job, bool strict) {
  catalogue::Array sums(strict || job.type == Type::f64 ? OGEE_F64 : OGEE_F32, job.n);
  for (std::size_t i = 0; i < job.n; ++i) {
    sums.set(i, view(job, job.x, job.n)[i] + view(job, job.second, job.shape.cols)[i % job.shape.cols]);
  }
  return exact_activation(job, sums);
}

Exact exact_gated(Job job) {
  const View up = view(job, job.second, job.n);
  const View gate = view(job, job.x, job.n);
  if (!job.activation.empty()) {
    const Exact activation = exact_activation(job, gate);
    return rows::tabulate<double>(job.n, [&](std::size_t i) { return activation[i] * up[i]; });
  }
  // The clamped SwiGLU, whose first parameter is that of swish.
  job.activation = "swish";
  const double limit = job.arguments[1];
  std::vector<double> clamped(job.n);
  for (std::size_t i = 0; i < job.n; ++i) {
    clamped[i] = std::min(gate[i], limit);
  }
  const Exact activation = exact_activation(job, clamped);
  return rows::tabulate<double>(job.n, [&](std::size_t i) {
    const bool is_flat = job.form == Form::gated_backward && gate[i] > limit;
    return is_flat ? 0 : activation[i] * (std::clamp(up[i], -limit, limit) + 1.0L);
  });
}

}  // namespace

catalogue::Task task_of(const Job& job) {
  const bool backward = job.form == Form::backward || job.form == Form::gated_backward;
  return {catalogue::find_function(job.activation),
          static_cast<ogee_type>(job.type),
          job.arguments,
          {.backward = backward}};
}

Exact exact_results(const Job& job, bool strict) {
  const View x = view(job, job.x, job.n);
  const View dy = view(job, job.dy, job.n);
  switch (job.form) {
    case Form::forward:
    case Form::backward:
      return exact_activation(job, x);
    case Form::biased:
      return exact_biased(job, strict);
    case Form::from_output:
      return rows::tabulate<double>(job.n, [&](std::size_t i) {
        const long double y = x[i];
        return dy[i] * (1 - y) * (job.activation == "tanh" ? 1 + y : y);
      });
    case Form::gated:
    case Form::gated_backward:
      return exact_gated(job);
    case Form::prelu:
    case Form::prelu_backward:
      return rows::tabulate<double>(job.n, [&](std::size_t i) {
        const long double slope = view(job, job.second, job.shape.cols)[i / job.shape.inner % job.shape.cols];
        return (x[i] > 0 ? 1 : slope) * (job.form == Form::prelu ? x[i] : dy[i]);
      });
    case Form::dropout:  // each library draws its own mask, so only the kept elements can be judged
      return rows::tabulate<double>(
          job.n, [&](std::size_t i) { return view(job, job.y, job.n)[i] == 0 ? 0 : x[i] / (1.0L - job.arguments[0]); });
    default:
      return exact_rows(job);
  }
}

}  // namespace ogee::bench
