// Turns a range of strided rows into as few and as long calls of a flat kernel as their layout allows.
#include "kernels/api/job.hpp"

#include <algorithm>

namespace ogee {
namespace {

// Floats in a stack buffer: enough to hide the cost of a call, and well within the first-level cache.
constexpr std::size_t buffer_size = 1024;
// Below this length, copying rows together costs less than a call for each.
constexpr std::size_t narrow_row = 8;

// Elements that are adjacent in every operand.
struct Run {
  std::array<const float*, Job::input_count> inputs;
  std::array<float*, Job::output_count> outputs;
  std::size_t n;
  std::size_t index;  // of the first
};

void compute_elementwise(const Plan& plan, const float* x, const Run& run, std::size_t at, std::size_t n) {
  float* const y = run.outputs[Job::y] + at;
  if (plan.direction == OGEE_FORWARD) {
    plan.unary(x, y, n, plan.parameters);
  } else {
    plan.pair(x, run.inputs[Job::dy] + at, y, n, plan.parameters);
  }
}

// Still one pass over memory, as the sums never leave the cache.
void compute_through_sums(const Plan& plan, const Run& run) {
  alignas(64) float sums[buffer_size];
  for (std::size_t at = 0; at < run.n; at += buffer_size) {
    const std::size_t n = std::min(buffer_size, run.n - at);
    plan.add(run.inputs[Job::x] + at, run.inputs[Job::per_column] + at, sums, n, {});
    compute_elementwise(plan, sums, run, at, n);
  }
}

[[gnu::always_inline]] inline void compute_run(const Job& job, const Run& run) {
  const Plan& plan = *job.plan;
  const auto [x, up, dy, per_column] = run.inputs;
  const auto [y, d_up] = run.outputs;
  const bool forward = plan.direction == OGEE_FORWARD;
  if (plan.form == OGEE_FORM_GATED && forward) {
    plan.pair(x, up, y, run.n, plan.parameters);
  } else if (plan.form == OGEE_FORM_GATED) {
    plan.gated_backward(x, up, dy, y, d_up, run.n, plan.parameters);
  } else if (plan.form == OGEE_FORM_PRELU) {
    plan.prelu(x, per_column, y, 1, run.n, 1);
  } else if (plan.form == OGEE_FORM_DROPOUT) {
    plan.dropout(forward ? x : dy, y, run.n, job.dropout, job.offset + run.index);
  } else if (per_column == nullptr) {
    compute_elementwise(plan, x, run, 0, run.n);
  } else if (plan.biased != nullptr) {
    plan.biased(x, per_column, y, run.n, plan.parameters);
  } else {
    compute_through_sums(plan, run);
  }
}

void compute_row_by_row(const Job& job, std::size_t begin, std::size_t end) {
  std::size_t row = begin < job.cols ? 0 : begin / job.cols;
  for (std::size_t col = begin - row * job.cols; begin < end; ++row, col = 0) {
    Run run{{}, {}, std::min(job.cols - col, end - begin), begin};
    std::ranges::transform(job.inputs, run.inputs.begin(), [&](const auto& rows) { return rows.at(row, col); });
    std::ranges::transform(job.outputs, run.outputs.begin(), [&](const auto& rows) { return rows.at(row, col); });
    compute_run(job, run);
    begin += run.n;
  }
}

// Calls visit(element, i) for n elements in turn, from the one numbered `first`.
template <class T, class Visit>
void walk(const Strided<T>& rows, std::size_t cols, std::size_t first, std::size_t n, const Visit& visit) {
  for (std::size_t start = 0; start < std::min(cols, n); ++start) {
    std::size_t at = (first + start) / cols * rows.stride + (first + start) % cols;
    for (std::size_t i = start; i < n; i += cols, at += rows.stride) {
      visit(rows.data[at], i);
    }
  }
}

// For narrow rows, such as gate and up in alternate elements.
void compute_packed(const Job& job, std::size_t begin, std::size_t end) {
  constexpr std::size_t size = buffer_size / 2;
  alignas(64) float buffers[Job::input_count][size];
  for (; begin < end; begin += size) {
    Run run{{}, {buffers[0], buffers[1]}, std::min(size, end - begin), begin};
    for (std::size_t k = 0; k < Job::input_count; ++k) {
      if (job.inputs[k].data != nullptr) {
        walk(job.inputs[k], job.cols, begin, run.n, [&](const float& from, std::size_t i) { buffers[k][i] = from; });
        run.inputs[k] = buffers[k];
      }
    }
    compute_run(job, run);
    for (std::size_t k = 0; k < Job::output_count; ++k) {
      if (job.outputs[k].data != nullptr) {
        walk(job.outputs[k], job.cols, begin, run.n, [&](float& to, std::size_t i) { to = buffers[k][i]; });
      }
    }
  }
}

bool has_gaps(const Job& job) {
  const auto gaps = [&](const auto& rows) { return rows.stride > job.cols; };
  return std::ranges::any_of(job.inputs, gaps) || std::ranges::any_of(job.outputs, gaps);
}

// Rows without gaps can be read as longer ones.
Job with_row_length(Job job, std::size_t cols) {
  const auto lengthen = [&](auto& rows) { rows.stride = rows.stride == 0 ? 0 : cols; };
  std::ranges::for_each(job.inputs, lengthen);
  std::ranges::for_each(job.outputs, lengthen);
  job.cols = cols;
  return job;
}

// Joins `count` rows at a time, under as many copies of the values that they share.
void compute_joined(const Job& job, std::size_t count, std::size_t begin, std::size_t end) {
  alignas(64) float copies[buffer_size];
  std::copy_n(job.inputs[Job::per_column].data, job.cols, copies);
  Job joined = with_row_length(job, count * job.cols);
  for (std::size_t filled = job.cols; filled < joined.cols; filled *= 2) {
    std::copy_n(copies, std::min(filled, joined.cols - filled), copies + filled);
  }
  joined.inputs[Job::per_column].data = copies;
  compute_row_by_row(joined, begin, end);
}

void compute_whole_rows(const Job& job, std::size_t first, std::size_t rows) {
  const auto& x = job.inputs[Job::x];
  const auto& dy = job.inputs[Job::dy];
  const auto& y = job.outputs[Job::y];
  job.plan->row({x.at(first, 0), x.stride, dy.at(first, 0), dy.stride, y.at(first, 0), y.stride, rows, job.cols});
}

}  // namespace

void Job::compute(std::size_t begin, std::size_t end) const {
  const bool many_rows = end - begin > 4 * cols;
  if (needs_whole_rows()) {
    compute_whole_rows(*this, begin / cols, (end - begin) / cols);
  } else if (has_gaps(*this)) {
    (cols < narrow_row && many_rows ? compute_packed : compute_row_by_row)(*this, begin, end);
  } else if (inputs[per_column].data == nullptr) {
    compute_row_by_row(with_row_length(*this, end), begin, end);
  } else if (cols <= buffer_size / 4 && many_rows) {
    compute_joined(*this, std::min(buffer_size, end - begin) / cols, begin, end);
  } else {
    compute_row_by_row(*this, begin, end);
  }
}

}  // namespace ogee
