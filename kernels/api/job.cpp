// Turns a range of strided rows into as few and as long calls of a flat kernel as their layout allows.
#include "kernels/api/job.hpp"

#include <algorithm>
#include <cstring>

#include "kernels/api/rows.hpp"

namespace ogee {
namespace {

// Below this length, copying rows together costs less than a call for each.
constexpr std::size_t narrow_row = 8;

void compute_row_by_row(const Job& job, std::size_t begin, std::size_t end) {
  std::size_t row = begin < job.cols ? 0 : begin / job.cols;
  for (std::size_t col = begin - row * job.cols; begin < end; ++row, col = 0) {
    Run run{{}, {}, std::min(job.cols - col, end - begin), job.offset + begin};
    std::ranges::transform(job.inputs, run.inputs.begin(), [&](const auto& rows) { return rows.at(row, col); });
    std::ranges::transform(job.outputs, run.outputs.begin(), [&](const auto& rows) { return rows.at(row, col); });
    job.route.compute(run);
    begin += run.n;
  }
}

// Copies n elements, from the one numbered `first`, out of input rows or into output rows.
template <class T>
void pack(const Strided<T>& rows, std::size_t cols, std::size_t first, std::size_t n, std::byte* buffer) {
  const auto walk = [&]<std::size_t Size>(std::integral_constant<std::size_t, Size>) {
    const std::size_t step = rows.stride * Size;
    for (std::size_t start = 0; start < std::min(cols, n); ++start) {
      T* const top = rows.at((first + start) / cols, (first + start) % cols);
      for (std::size_t i = start, at = 0; i < n; i += cols, at += step) {
        if constexpr (std::is_const_v<T>) {
          std::memcpy(buffer + i * Size, top + at, Size);
        } else {
          std::memcpy(top + at, buffer + i * Size, Size);
        }
      }
    }
  };
  if (rows.size == 2) {
    walk(std::integral_constant<std::size_t, 2>());
  } else if (rows.size == 4) {
    walk(std::integral_constant<std::size_t, 4>());
  } else {
    walk(std::integral_constant<std::size_t, 8>());
  }
}

// For narrow rows, such as gate and up in alternate elements.
void compute_packed(const Job& job, std::size_t begin, std::size_t end) {
  constexpr std::size_t size = buffer_bytes / sizeof(double);
  alignas(64) std::byte buffers[5][buffer_bytes];  // no form has more operands
  for (; begin < end; begin += size) {
    Run run{{}, {}, std::min(size, end - begin), job.offset + begin};
    auto* spare = buffers;
    for (std::size_t k = 0; k < Run::input_count; ++k) {
      if (job.inputs[k].data != nullptr) {
        pack(job.inputs[k], job.cols, begin, run.n, *spare);
        run.inputs[k] = *spare++;
      }
    }
    for (std::size_t k = 0; k < Run::output_count && job.outputs[k].data != nullptr; ++k) {
      run.outputs[k] = *spare++;
    }
    job.route.compute(run);
    for (std::size_t k = 0; k < Run::output_count && job.outputs[k].data != nullptr; ++k) {
      pack(job.outputs[k], job.cols, begin, run.n, run.outputs[k]);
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
  const auto& shared = job.inputs[Run::per_column];
  alignas(64) std::byte copies[buffer_bytes];
  std::memcpy(copies, shared.data, job.cols * shared.size);
  Job joined = with_row_length(job, count * job.cols);
  for (std::size_t filled = job.cols; filled < joined.cols; filled *= 2) {
    std::memcpy(copies + filled * shared.size, copies, std::min(filled, joined.cols - filled) * shared.size);
  }
  joined.inputs[Run::per_column].data = copies;
  compute_row_by_row(joined, begin, end);
}

void compute_whole_rows(const Job& job, std::size_t first, std::size_t rows) {
  const auto& x = job.inputs[Run::x];
  const auto& dy = job.inputs[Run::dy];
  const auto& y = job.outputs[Run::y];
  const Plan& plan = *job.plan;
  const RowCall call{x.at(first, 0), x.stride, dy.at(first, 0), dy.stride,       y.at(first, 0), y.stride, rows,
                     job.cols,       1,        plan.input_type, plan.output_type};
  compute_rows(*plan.row, call, plan.backend, plan.accuracy);
}

}  // namespace

void Job::compute(std::size_t begin, std::size_t end) const {
  const std::size_t size = size_of(plan->input_type);
  const bool many_rows = end - begin > 4 * cols;
  if (needs_whole_rows()) {
    compute_whole_rows(*this, begin / cols, (end - begin) / cols);
  } else if (has_gaps(*this)) {
    (cols < narrow_row && many_rows ? compute_packed : compute_row_by_row)(*this, begin, end);
  } else if (inputs[Run::per_column].data == nullptr) {
    compute_row_by_row(with_row_length(*this, end), begin, end);
  } else if (cols * size <= buffer_bytes / 4 && many_rows) {
    compute_joined(*this, std::min(buffer_bytes / size, end - begin) / cols, begin, end);
  } else {
    compute_row_by_row(*this, begin, end);
  }
}

}  // namespace ogee
