#include "bench/comparison.hpp"

#include <algorithm>
#include <iterator>

#include "bench/contenders.hpp"
#include "bench/timing.hpp"
#include "tools/accuracy/measure.hpp"

namespace ogee::bench {

Comparison::Comparison(const Settings& settings, const std::string& backend) : settings_(settings) {
  catalogue::use_backend(backend);
  std::ranges::transform(settings.tiers, std::back_inserter(tiers_), ogee_contender);
  rivals_ = load_rivals(backend);
}

std::vector<Row> Comparison::run(std::size_t size) {
  const std::vector<float> values =
      settings_.tensor.empty() ? draw(settings_.distribution, settings_.sigma, size) : sample(settings_.tensor, size);
  std::vector<Row> rows = time(Workload(values, settings_.placement));

  if (settings_.error_inputs == ErrorInputs::timed) {
    errors_.clear();
  }
  for (Row& row : rows) {
    const catalogue::Function& function = catalogue::find_function(row.function);
    for (std::size_t i = 0; i < row.tiers.size(); ++i) {
      add_error(row.tiers[i], function, settings_.tiers[i], values);
    }
    if (!settings_.all_rivals && row.rivals.size() > 1) {
      row.rivals.resize(1);
    }
    for (Result& rival : row.rivals) {
      add_error(rival, function, OGEE_FAST, values);
    }
  }
  return rows;
}

std::vector<Row> Comparison::time(const Workload& workload) const {
  std::vector<Row> rows(settings_.functions.size());
  std::vector<Result> copies;

  // Each pass, and the list that its result joins.
  std::vector<Pass> passes;
  std::vector<std::pair<const Contender*, std::vector<Result>*>> entries;
  const auto enter = [&](const Contender& contender, std::string_view function, Arguments arguments,
                         std::vector<Result>& results) {
    if (Pass pass = workload.prepare(contender, function, arguments); !pass.empty()) {
      passes.push_back(std::move(pass));
      entries.emplace_back(&contender, &results);
    }
  };
  for (const Contender& rival : rivals_) {
    enter(rival, plain_copy, {}, copies);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const catalogue::Function& function = *settings_.functions[i];
    rows[i].function = function.name;
    for (const Contender& tier : tiers_) {
      enter(tier, function.name, function.usual(), rows[i].tiers);
    }
    for (const Contender& rival : rivals_) {
      if (rival.kind == Kind::library_call || !settings_.library_calls_only) {
        enter(rival, function.name, function.usual(), rows[i].rivals);
      }
    }
  }

  const std::vector<double> times = time_interleaved(workload, passes, settings_.rounds);
  for (std::size_t i = 0; i < times.size(); ++i) {
    const auto [contender, results] = entries[i];
    results->push_back({contender, times[i], std::nullopt});
  }
  for (Row& row : rows) {
    row.copies = copies;
    std::ranges::sort(row.rivals, {}, &Result::nanoseconds);
  }
  return rows;
}

void Comparison::add_error(Result& result, const catalogue::Function& function, ogee_accuracy tier,
                           const std::vector<float>& timed) {
  if (settings_.error_inputs == ErrorInputs::none) {
    return;
  }
  const auto [known, is_new] = errors_.try_emplace({result.contender, function.name});
  if (is_new) {
    const std::vector<float>& given = settings_.error_inputs == ErrorInputs::timed ? timed : settings_.tensor;
    const proof::Inputs inputs = given.empty() ? proof::Inputs::every(error_stride) : proof::Inputs::given(given);
    const auto kernel = [&](const float* x, float* y, std::size_t n) {
      result.contender->prepare({function.name, function.usual(), x, y, n})();
    };
    known->second = proof::measure(function, function.usual(), tier, kernel, inputs);
  }
  result.error = known->second;
}

}  // namespace ogee::bench
