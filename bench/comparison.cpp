#include "bench/comparison.hpp"

#include <algorithm>
#include <iterator>

#include "bench/contenders.hpp"
#include "bench/errors.hpp"
#include "bench/ours.hpp"
#include "bench/timing.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {

std::vector<Shape> Settings::shapes(const Operation& operation, std::size_t size) const {
  if (!operation.has_rows()) {
    return {{.cols = size}};
  }
  std::vector<Shape> all;
  all.reserve(row_lengths.size());
  for (const std::size_t cols : row_lengths) {
    all.push_back({std::max<std::size_t>(size / (cols * inner), 1), cols, inner});
  }
  return all;
}

Comparison::Comparison(const Settings& settings, const std::string& backend) : settings_(settings) {
  catalogue::use_backend(backend);
  if (settings.threads > 1) {
    tiers_ = {general_contender(settings.tiers.front(), settings.threads)};
    rivals_ = {general_contender(settings.tiers.front(), 1)};
    return;
  }
  std::ranges::transform(settings.tiers, std::back_inserter(tiers_), direct_contender);
  loaded_ = load_rivals(backend);
  rivals_ = settings.rivals.empty() ? loaded_ : find_rivals(loaded_, settings.rivals);
  excluders_ = find_rivals(loaded_, settings.lacked_by);
  if (settings.library_calls_only) {
    std::erase_if(rivals_, [](const Contender& rival) { return rival.kind != Kind::library_call; });
  }
}

std::vector<Row> Comparison::run(std::size_t size) {
  workloads_.clear();
  std::vector<Row> rows;
  for (const Operation* operation : settings_.operations) {
    for (const Shape shape : settings_.shapes(*operation, size)) {
      const Row row{operation, shape, {}, {}, {}};
      const auto has_it = [&](const Contender& rival) {
        return !workload(row).prepare(rival, operation->job(shape)).empty();
      };
      if (std::ranges::none_of(excluders_, has_it)) {
        rows.push_back(row);
      }
    }
  }
  time(rows);
  for (Row& row : rows) {
    std::ranges::sort(row.rivals, {}, &Result::nanoseconds);
    if (!settings_.all_rivals && row.rivals.size() > 1) {
      row.rivals.resize(1);
    }
    for (std::vector<Result>* results : {&row.tiers, &row.rivals}) {
      for (Result& result : *results) {
        add_error(result, row);
      }
    }
  }
  return rows;
}

const Workload& Comparison::workload(const Row& row) {
  const std::tuple key(row.operation->form, row.operation->domain, row.shape);
  if (!workloads_.contains(key)) {
    const std::size_t n = row.shape.size();
    std::vector<float> x =
        settings_.tensor.empty() ? draw(settings_.distribution, settings_.sigma, n) : sample(settings_.tensor, n);
    confine(x, row.operation->domain);
    workloads_.try_emplace(key, row.shape, x, second_operand(row.operation->form, row.shape), settings_.placement);
  }
  return workloads_.at(key);
}

void Comparison::time(std::vector<Row>& rows) {
  // Each pass, and the list that its result joins.
  std::vector<Pass> passes;
  std::vector<std::pair<const Contender*, std::vector<Result>*>> entries;
  for (Row& row : rows) {
    const Workload& arrays = workload(row);
    const auto enter = [&](const std::vector<Contender>& contenders, const Job& job, std::vector<Result>& results) {
      for (const Contender& contender : contenders) {
        if (std::vector<Call> calls = arrays.prepare(contender, job); !calls.empty()) {
          passes.push_back({&arrays, std::move(calls)});
          entries.emplace_back(&contender, &results);
        }
      }
    };
    enter(loaded_, {.function = plain_copy, .activation = {}, .shape = row.shape, .n = row.shape.size()}, row.copies);
    enter(tiers_, row.operation->job(row.shape), row.tiers);
    enter(rivals_, row.operation->job(row.shape), row.rivals);
  }

  const std::vector<double> times = time_interleaved(passes, settings_.rounds);
  for (std::size_t i = 0; i < times.size(); ++i) {
    const auto [contender, results] = entries[i];
    results->push_back({contender, times[i], std::nullopt});
  }
}

void Comparison::add_error(Result& result, const Row& row) {
  if (settings_.error_inputs == ErrorInputs::none) {
    return;
  }
  if (settings_.error_inputs == ErrorInputs::timed || !can_sweep(*row.operation)) {
    result.error = workload_error(*result.contender, *row.operation, workload(row));
    return;
  }
  const auto [known, is_new] = swept_errors_.try_emplace({result.contender, row.operation});
  if (is_new) {
    const std::vector<float>& tensor = settings_.tensor;
    known->second = swept_error(*result.contender, *row.operation,
                                tensor.empty() ? proof::Inputs::every(error_stride) : proof::Inputs::given(tensor));
  }
  result.error = known->second;
}

}  // namespace ogee::bench
