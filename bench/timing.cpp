#include "bench/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>

namespace ogee::bench {
namespace {

constexpr double round_seconds = 200e-6;
constexpr double long_pass_seconds = 2e-3;
constexpr int fewest_rounds = 3;
constexpr double never = std::numeric_limits<double>::infinity();

template <class Work>
double seconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double clock_overhead() {
  double least = never;
  for (int i = 0; i < 1000; ++i) {
    least = std::min(least, seconds([] {}));
  }
  return least;
}

// Seconds a pass, over count passes. Restoring the inputs of a pass in place is not timed.
double time_passes(const Pass& pass, int count) {
  static const double overhead = clock_overhead();
  if (!pass.workload->in_place()) {
    const Call& call = pass.calls.front();
    const auto repeat = [&call, count] {
      for (int i = 0; i < count; ++i) {
        call();
      }
    };
    return seconds(repeat) / count;
  }
  double total = 0;
  for (int i = 0; i < count; ++i) {
    pass.workload->restore();
    total += seconds([&pass] { std::ranges::for_each(pass.calls, &Call::operator()); }) - overhead;
  }
  return total / count;
}

// A rough time for one pass, good enough to size its rounds.
double estimate(const Pass& pass) {
  double least = never;
  for (const int count : {1, 1, 4, 32, 256}) {
    if (count == 1 || least * count < round_seconds) {
      least = std::min(least, time_passes(pass, count));
    }
  }
  return std::max(least, 1e-9);
}

void register_pass(const Pass& pass, int rounds) {
  const double rough = estimate(pass);
  const int count = static_cast<int>(std::ceil(round_seconds / rough));
  const int affordable = static_cast<int>(rounds * std::min(1.0, long_pass_seconds / rough));
  const auto round = [&pass, count](benchmark::State& state) {
    if (count > 1) {
      time_passes(pass, 1);  // brings back the code and tables that others pushed out
    }
    while (state.KeepRunning()) {
      state.SetIterationTime(time_passes(pass, count));
    }
  };
  benchmark::RegisterBenchmark("pass", round)
      ->UseManualTime()
      ->Iterations(1)
      ->Repetitions(std::max(affordable, std::min(rounds, fewest_rounds)));
}

// Keeps each benchmark's best round, in the order of registration.
class BestRounds : public benchmark::BenchmarkReporter {
 public:
  explicit BestRounds(std::span<double> best) : best_(best) {}

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) {
        double& best = best_[static_cast<std::size_t>(run.family_index)];
        best = std::min(best, run.GetAdjustedRealTime());
      }
    }
  }

 private:
  std::span<double> best_;
};

// Google Benchmark takes this setting only as a command-line flag.
void enable_interleaving() {
  static std::string program = "ogee";
  std::string flag = "--benchmark_enable_random_interleaving=true";
  std::array argv{program.data(), flag.data()};
  int argc = argv.size();
  benchmark::Initialize(&argc, argv.data());
}

}  // namespace

std::vector<double> time_interleaved(std::span<const Pass> passes, int rounds) {
  if (passes.empty()) {
    return {};
  }
  enable_interleaving();
  for (const Pass& pass : passes) {
    register_pass(pass, rounds);
  }
  std::vector<double> best(passes.size(), never);
  BestRounds reporter(best);
  benchmark::RunSpecifiedBenchmarks(&reporter, "all");
  benchmark::ClearRegisteredBenchmarks();

  for (std::size_t i = 0; i < passes.size(); ++i) {
    best[i] /= static_cast<double>(passes[i].calls.size() * passes[i].workload->shape().size());
  }
  return best;
}

}  // namespace ogee::bench
