#include "tools/accuracy/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>
#include <vector>

namespace ogee::proof {
namespace {

// One thread's kernels and buffers.
class Worker {
 public:
  Worker(std::span<const Candidate> candidates, ogee_type type)
      : x_(type, capacity), y_(candidates.size(), x_), results_(candidates.size()) {
    for (const Candidate& candidate : candidates) {
      kernels_.push_back(candidate.make_kernel());
    }
  }

  Block run(unsigned worker, const Inputs& inputs, std::uint64_t first) {
    const auto n = static_cast<std::size_t>(std::min<std::uint64_t>(block_size, inputs.size() - first));
    inputs.fill(first, x_.data(), n);
    for (std::size_t i = 0; i < kernels_.size(); ++i) {
      results_[i] = y_[i].view().part(0, n);
      // A result that is never written must not pass on the strength of the block before.
      std::memset(y_[i].data(), 0xED, results_[i].bytes());
      kernels_[i](x_.data(), y_[i].data(), n);
    }
    return {.worker = worker, .first = first, .x = x_.view().part(0, n), .y = results_};
  }

 private:
  static constexpr std::size_t capacity = block_size + 64;

  std::vector<Kernel> kernels_;
  catalogue::Array x_;
  std::vector<catalogue::Array> y_;
  std::vector<catalogue::View> results_;
};

}  // namespace

void sweep(std::span<const Candidate> candidates, const Inputs& inputs, unsigned threads, const Progress& progress,
           const std::function<void(const Block&)>& inspect) {
  constexpr std::uint64_t step = block_size - 1;
  const std::uint64_t total = inputs.size();
  std::vector<Worker> workers;
  do {
    workers.emplace_back(candidates, inputs.type());
  } while (workers.size() < threads && workers.size() * block_size < total);

  std::atomic<std::uint64_t> next = 0;
  const auto work = [&](unsigned worker) {
    try {
      for (auto first = next.fetch_add(step); first < total; first = next.fetch_add(step)) {
        if (progress && worker == 0) {
          progress(first);
        }
        inspect(workers[worker].run(worker, inputs, first));
      }
    } catch (...) {
      next = total;  // stops the others
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (unsigned worker = 1; worker < workers.size(); ++worker) {
    others.push_back(std::async(std::launch::async, work, worker));
  }
  work(0);
  for (auto& other : others) {
    other.get();
  }
}

}  // namespace ogee::proof
