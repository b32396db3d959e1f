#include "bench/workload.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace ogee::bench {
namespace {

// In floats.
constexpr std::size_t cache_line = 16;
constexpr std::size_t page = 1024;
constexpr std::size_t fits_first_level_cache = 6 * page;

constexpr std::size_t most_copies = 64;

constexpr std::size_t round_up(std::size_t n, std::size_t step) { return (n + step - 1) / step * step; }

}  // namespace

Workload::Workload(Shape shape, std::span<const float> x, std::span<const float> second, Placement placement)
    : shape_(shape), in_place_(placement.in_place) {
  const std::size_t stride = round_up(x.size(), cache_line) + cache_line;
  const std::size_t copies = in_place_ ? std::clamp<std::size_t>(fits_first_level_cache / stride, 1, most_copies) : 1;
  // A load can wait on a recent store with the same low 12 address bits. Half a page apart, that
  // is as unlikely for a loop that runs backwards as for one that runs forwards.
  const std::size_t first_output = round_up(stride, page) + (page / 2);
  const std::size_t second_input = round_up(first_output + (copies * stride) + cache_line, page);
  const std::size_t length = second_input + second.size() + cache_line;

  memory_.resize(length + page);
  void* start = memory_.data();
  std::size_t bytes = memory_.size() * sizeof(float);
  auto* base = static_cast<float*>(std::align(page * sizeof(float), length * sizeof(float), start, bytes));

  // Unequal offsets, so that no peeled loop can align both arrays.
  x_ = {base + (placement.unaligned ? 1 : 0), x.size()};
  for (std::size_t copy = 0; copy < copies; ++copy) {
    outputs_.push_back(base + first_output + (copy * stride) + (placement.unaligned ? 3 : 0));
  }
  second_ = base + second_input + (placement.unaligned ? 2 : 0);
  std::ranges::copy(x, x_.begin());
  std::ranges::copy(second, second_);
}

std::vector<Call> Workload::prepare(const Contender& contender, Job job) const {
  std::vector<Call> calls;
  for (float* y : outputs_) {
    job.x = in_place_ ? y : x_.data();
    job.second = second_;
    job.y = y;
    if (Call call = contender.prepare(job)) {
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
  job.x = x_.data();
  job.second = second_;
  job.y = outputs_.front();
  return job;
}

void Workload::restore() const {
  for (float* y : outputs_) {
    std::ranges::copy(x_, y);
  }
}

}  // namespace ogee::bench
