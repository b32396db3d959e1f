#include "bench/workload.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace ogee::bench {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t page = 4096;
constexpr std::size_t fits_first_level_cache = 6 * page;

constexpr std::size_t most_copies = 64;

constexpr std::size_t round_up(std::size_t n, std::size_t step) { return (n + step - 1) / step * step; }

}  // namespace

Workload::Workload(Shape shape, Type type, const Operands& operands, Placement placement)
    : shape_(shape), type_(type), in_place_(placement.in_place) {
  const std::size_t size = size_of(type);
  const auto room = [size](const std::vector<double>& values) {
    return round_up(values.size() * size, cache_line) + (2 * cache_line);
  };
  const std::size_t stride = room(operands.x);
  const std::size_t copies = in_place_ ? std::clamp<std::size_t>(fits_first_level_cache / stride, 1, most_copies) : 1;
  // A load can wait on a recent store with the same low 12 address bits. With outputs half a page from
  // inputs, that is as unlikely for a loop that runs backwards as for one that runs forwards.
  const std::size_t first_output = round_up(stride, page) + (page / 2);
  const std::size_t second = round_up(first_output + (copies * stride), page);
  const std::size_t dy = round_up(second + room(operands.second), page);
  const std::size_t d_second = round_up(dy + room(operands.dy), page) + (page / 2);
  const bool has_d_second = !operands.second.empty() && !operands.dy.empty();
  const std::size_t length = d_second + (has_d_second ? room(operands.second) : 0);

  memory_.resize(length + page);
  void* start = memory_.data();
  std::size_t bytes = memory_.size();
  auto* base = static_cast<std::byte*>(std::align(page, length, start, bytes));

  // Unequal offsets, so that no peeled loop can align all the arrays.
  const std::size_t shift = placement.unaligned ? size : 0;
  const auto place = [type](const std::vector<double>& values, std::byte* array) {
    encode(type, values, array);
    return values.empty() ? nullptr : array;
  };
  x_ = {place(operands.x, base + shift), operands.x.size() * size};
  second_ = place(operands.second, base + second + (2 * shift));
  dy_ = place(operands.dy, base + dy + (2 * shift));
  d_second_ = has_d_second ? base + d_second + (3 * shift) : nullptr;
  for (std::size_t copy = 0; copy < copies; ++copy) {
    outputs_.push_back(base + first_output + (copy * stride) + (3 * shift));
  }
}

Job Workload::with_arrays(Job job, const std::byte* x, std::byte* y) const {
  job.x = x;
  job.second = second_;
  job.dy = dy_;
  job.y = y;
  job.d_second = d_second_;
  return job;
}

std::vector<Call> Workload::prepare(const Contender& contender, Job job) const {
  std::vector<Call> calls;
  for (std::byte* y : outputs_) {
    if (Call call = contender.prepare(with_arrays(job, in_place_ ? y : x_.data(), y))) {
      calls.push_back(std::move(call));
    }
  }
  return calls;
}

Job Workload::run_once(const Contender& contender, Job job) const {
  job.timed = false;
  const std::vector<Call> calls = prepare(contender, job);
  restore();
  calls.front()();
  return with_arrays(job, x_.data(), outputs_.front());
}

void Workload::restore() const {
  for (std::byte* y : outputs_) {
    std::ranges::copy(x_, y);
  }
}

}  // namespace ogee::bench
