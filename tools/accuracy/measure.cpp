#include "tools/accuracy/measure.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <future>

#include "tools/accuracy/judge.hpp"
#include "tools/reference/reference.hpp"

namespace ogee::proof {
namespace {

// One thread's kernels, buffers and findings.
class Worker {
 public:
  Worker(const catalogue::Function& function, const catalogue::Arguments& arguments,
         std::span<const Candidate> candidates, const catalogue::Pass& pass)
      : function_(&function), arguments_(arguments), pass_(pass) {
    for (const Candidate& candidate : candidates) {
      trials_.push_back({.tier = candidate.tier,
                         .bound = bound_of(function, candidate.tier, arguments, pass),
                         .kernel = candidate.make_kernel(),
                         .y = std::vector<float>(capacity)});
    }
  }

  void measure_block(const Inputs& inputs, std::uint64_t first) {
    const std::span x(x_.data(), static_cast<std::size_t>(std::min<std::uint64_t>(block_size, inputs.size() - first)));
    inputs.fill(first, x);
    const std::vector<float> dy = pass_.dy_at(x);
    reference::evaluate(*function_, arguments_, x, exact_, dy);
    for (auto trial = trials_.begin(); trial != trials_.end(); ++trial) {
      // A result that is never written must not pass on the strength of the block before.
      std::memset(trial->y.data(), 0xED, x.size_bytes());
      trial->kernel(x.data(), trial->y.data(), x.size());
      // Over most of the range back ends agree to the bit, and comparing is cheaper than judging.
      const auto twin = std::find_if(trials_.begin(), trial, [&](const Trial& earlier) {
        return earlier.tier == trial->tier && std::memcmp(earlier.y.data(), trial->y.data(), x.size_bytes()) == 0;
      });
      trial->latest = twin != trial ? twin->latest : judge(trial->bound, x, exact_, trial->y, dy);
      trial->overall.merge(trial->latest);
    }
  }

  [[nodiscard]] const Error& error(std::size_t candidate) const { return trials_[candidate].overall; }

 private:
  static constexpr std::size_t capacity = block_size + 64;

  struct Trial {
    ogee_accuracy tier;
    Bound bound;
    Kernel kernel;
    std::vector<float> y;
    Error latest{};
    Error overall{};
  };

  const catalogue::Function* function_;
  catalogue::Arguments arguments_;
  catalogue::Pass pass_;
  std::vector<float> x_ = std::vector<float>(capacity);
  std::vector<double> exact_ = std::vector<double>(block_size);
  std::vector<Trial> trials_;
};

}  // namespace

std::vector<Error> measure_all(const catalogue::Function& function, const catalogue::Arguments& arguments,
                               std::span<const Candidate> candidates, const Inputs& inputs, unsigned threads,
                               const Progress& progress, const catalogue::Pass& pass) {
  const std::uint64_t total = inputs.size();
  std::vector<Worker> workers;
  do {
    workers.emplace_back(function, arguments, candidates, pass);
  } while (workers.size() < threads && workers.size() * block_size < total);

  std::atomic<std::uint64_t> next = 0;
  const auto work = [&](Worker& worker) {
    try {
      for (auto first = next.fetch_add(block_size); first < total; first = next.fetch_add(block_size)) {
        if (progress && &worker == workers.data()) {
          progress(first);
        }
        worker.measure_block(inputs, first);
      }
    } catch (...) {
      next = total;  // stops the others
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < workers.size(); ++i) {
    others.push_back(std::async(std::launch::async, work, std::ref(workers[i])));
  }
  work(workers.front());
  for (auto& other : others) {
    other.get();
  }

  std::vector<Error> errors(candidates.size());
  for (const Worker& worker : workers) {
    for (std::size_t i = 0; i < errors.size(); ++i) {
      errors[i].merge(worker.error(i));
    }
  }
  return errors;
}

Error measure(const catalogue::Function& function, const catalogue::Arguments& arguments, ogee_accuracy tier,
              const Kernel& kernel, const Inputs& inputs, const catalogue::Pass& pass) {
  const std::array candidates{Candidate{.tier = tier, .make_kernel = [&] { return kernel; }}};
  return measure_all(function, arguments, candidates, inputs, 1, {}, pass).front();
}

}  // namespace ogee::proof
