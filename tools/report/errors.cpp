#include "tools/report/errors.hpp"

#include "tools/accuracy/measure.hpp"
#include "tools/accuracy/samples.hpp"
#include "tools/reference/precise.hpp"
#include "tools/report/curve.hpp"

namespace ogee::report {
namespace {

constexpr int bin_count = 56;
// Past where e^-x underflows in f32.
constexpr float reach = 110;

bool is_swept(const catalogue::Task& task) { return task.format().bits() == 16; }

// The f64 reference is some ten times as slow.
std::size_t sample_count(const catalogue::Task& task) { return task.type == OGEE_F64 ? 1U << 13U : 1U << 17U; }

// For each bin, every value of a type that is swept, and otherwise an even spread.
std::vector<std::vector<double>> binned_inputs(const catalogue::Task& task) {
  const std::vector<double> edges = bins_of(*task.function);
  std::vector<std::vector<double>> bins(bin_count);
  if (is_swept(task)) {
    for (std::uint64_t pattern = 0; pattern <= UINT16_MAX; ++pattern) {
      if (const double x = task.format().decode(pattern); x >= edges.front() && x < edges.back()) {
        bins[std::ranges::upper_bound(edges, x) - edges.begin() - 1].push_back(x);
      }
    }
    return bins;
  }
  const std::size_t count = sample_count(task) / bin_count;
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    for (std::size_t i = 0; i < count; ++i) {
      bins[bin].push_back(std::lerp(edges[bin], edges[bin + 1], (double(i) + 0.5) / double(count)));
    }
  }
  return bins;
}

proof::Candidate candidate_of(const Entrant& entrant, const bench::Operation& operation, bench::Type type) {
  const auto kernel = [&entrant, &operation, type](const void* x, void* y, std::size_t n) {
    bench::Job job = operation.job({.cols = n}, type);
    job.x = x;
    job.y = y;
    job.timed = false;
    entrant.contender->prepare(job)();
  };
  return {entrant.tier.value_or(OGEE_FAST), [kernel] { return proof::Kernel(kernel); }};
}

}  // namespace

// Even in asinh(x), as the page draws them.
std::vector<double> bins_of(const catalogue::Function& function) {
  const auto [low, high] = domain_of(function);
  const double first = std::asinh(double{std::max(low, -reach)});
  const double last = std::asinh(double{std::min(high, reach)});
  std::vector<double> edges;
  for (int i = 0; i <= bin_count; ++i) {
    edges.push_back(rounded(std::sinh(std::lerp(first, last, double(i) / bin_count)), 4));
  }
  return edges;
}

std::vector<Error> measure_errors(const bench::Operation& operation, bench::Type type,
                                  std::span<const Entrant> entrants) {
  std::vector<Error> errors(entrants.size());
  const catalogue::Task task(catalogue::find_function(operation.function), static_cast<ogee_type>(type));
  if (task.type == OGEE_F64 && !reference::can_judge_f64()) {
    return errors;
  }
  std::vector<proof::Candidate> candidates;
  candidates.reserve(entrants.size());
  for (const Entrant& entrant : entrants) {
    candidates.push_back(candidate_of(entrant, operation, type));
  }

  const catalogue::Array samples =
      is_swept(task) ? catalogue::Array(task.type, 0) : proof::samples(task, sample_count(task));
  const proof::Inputs inputs = is_swept(task) ? proof::Inputs::every(1, task.type) : proof::Inputs::given(samples);
  std::vector<proof::Error> overall = proof::measure_all(task, candidates, inputs);
  std::uint64_t count = inputs.size();
  for (const std::vector<double>& bin : binned_inputs(task)) {
    const catalogue::Array x(task.type, bin);
    const std::vector<proof::Error> found = proof::measure_all(task, candidates, proof::Inputs::given(x));
    count += is_swept(task) ? 0 : x.size();
    for (std::size_t i = 0; i < errors.size(); ++i) {
      overall[i].merge(found[i]);
      errors[i].profile.push_back({rounded(found[i].ulps.value, 2)});
    }
  }
  for (std::size_t i = 0; i < errors.size(); ++i) {
    errors[i].swept = is_swept(task);
    errors[i].inputs = count;
    errors[i].ulps = stored(overall[i].ulps);
    errors[i].share = stored(overall[i].share);
  }
  return errors;
}

Worst stored(const proof::Worst& worst) { return {{worst.value}, {worst.input}}; }

}  // namespace ogee::report
