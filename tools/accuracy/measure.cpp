#include "tools/accuracy/measure.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <stdexcept>

#include "tools/accuracy/answers.hpp"

namespace ogee::proof {

std::vector<Error> measure_all(const catalogue::Task& task, std::span<const Candidate> candidates, const Inputs& inputs,
                               unsigned threads, const Progress& progress) {
  if (inputs.type() != task.type) {
    throw std::invalid_argument("the inputs are not of the kernel's type");
  }
  std::vector<Bound> bounds;
  for (const Candidate& candidate : candidates) {
    bounds.push_back(bound_of(task, candidate.tier));
  }
  std::vector<Answers> answers(std::max(threads, 1U), Answers(task));
  std::vector<Error> errors(candidates.size());
  std::mutex mutex;
  sweep(candidates, inputs, threads, progress, [&](const Block& block) {
    answers[block.worker].solve(block.x);
    std::vector<Error> found;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      // Over most of the range back ends agree to the bit, and comparing is cheaper than judging.
      std::size_t twin = 0;
      while (twin < i && (candidates[twin].tier != candidates[i].tier || !same_bits(block.y[twin], block.y[i]))) {
        ++twin;
      }
      found.push_back(twin < i ? found[twin] : answers[block.worker].judge(bounds[i], block.y[i]));
    }
    const std::scoped_lock lock(mutex);
    for (std::size_t i = 0; i < errors.size(); ++i) {
      errors[i].merge(found[i]);
    }
  });
  return errors;
}

Error measure(const catalogue::Task& task, ogee_accuracy tier, const Kernel& kernel, const Inputs& inputs) {
  const std::array candidates{Candidate{.tier = tier, .make_kernel = [&] { return kernel; }}};
  return measure_all(task, candidates, inputs).front();
}

}  // namespace ogee::proof
