#include "bench/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bench/contenders.hpp"
#include "bench/errors.hpp"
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

const Result* Row::rival_of(ogee_accuracy tier) const {
  const std::vector<Result>& met = tier == OGEE_STRICT && type != Type::f64 ? strict_rivals : rivals;
  return met.empty() ? nullptr : &met.front();
}

Comparison::Comparison(const Settings& settings, const std::string& backend) : settings_(settings) {
  catalogue::use_backend(backend);
  if (settings.threads > 1) {
    tiers_ = {threaded_contender(settings.tiers.front(), settings.threads)};
    rivals_ = {threaded_contender(settings.tiers.front(), 1)};
    return;
  }
  for (const Interface interface : settings.interfaces) {
    for (const ogee_accuracy tier : settings.tiers) {
      tiers_.push_back(our_contender(interface, tier));
    }
  }
  loaded_ = load_rivals(backend);
  rivals_ = settings.rivals.empty() ? loaded_ : find_rivals(loaded_, settings.rivals);
  excluders_ = find_rivals(loaded_, settings.lacked_by);
  const bool has_strict = std::ranges::count(settings.tiers, OGEE_STRICT) != 0;
  std::erase_if(rivals_, [&](const Contender& rival) {
    return (settings.library_calls_only && rival.kind != Kind::library_call) || (rival.strict && !has_strict);
  });
}

std::vector<Row> Comparison::run(std::size_t size) {
  release();
  std::vector<Row> rows;
  for (const Type type : settings_.types) {
    for (const Operation* operation : settings_.operations) {
      for (const Shape shape : settings_.shapes(*operation, size)) {
        rows.push_back({operation, shape, type});
      }
    }
  }
  std::erase_if(rows, [&](const Row& row) {
    return std::ranges::any_of(excluders_, [&](const Contender& rival) {
      return !workload(row).prepare(rival, row.operation->job(row.shape, row.type)).empty();
    });
  });
  measure(rows);
  return rows;
}

void Comparison::measure(std::span<Row> rows) {
  time(rows);
  for (Row& row : rows) {
    std::erase_if(row.copies, [](const Result& copy) { return std::isnan(copy.nanoseconds); });
    for (std::vector<Result>* rivals : {&row.rivals, &row.strict_rivals}) {
      std::erase_if(*rivals, [](const Result& rival) { return std::isnan(rival.nanoseconds); });
      std::ranges::sort(*rivals, {}, &Result::nanoseconds);
      if (!settings_.all_rivals && rivals->size() > 1) {
        rivals->resize(1);
      }
    }
    for (std::vector<Result>* results : {&row.tiers, &row.rivals, &row.strict_rivals}) {
      for (Result& result : *results) {
        add_error(result, row);
      }
    }
  }
}

const Workload& Comparison::workload(const Row& row) {
  const std::tuple key(row.operation->form, row.operation->domain, row.shape, row.type);
  if (!workloads_.contains(key)) {
    const std::size_t n = row.shape.size();
    std::vector<double> x = settings_.tensor.empty() ? draw(settings_.distribution, settings_.sigma, row.type, n)
                                                     : sample(settings_.tensor, n);
    confine(x, row.operation->domain, row.shape);
    workloads_.try_emplace(key, row.shape, row.type, with_operands(std::move(x), row.operation->form, row.shape),
                           settings_.placement);
  }
  return workloads_.at(key);
}

void Comparison::time(std::span<Row> rows) {
  // Each pass, and the place of its result.
  std::vector<Pass> passes;
  std::vector<std::pair<std::vector<Result>*, std::size_t>> places;
  for (Row& row : rows) {
    const Workload& arrays = workload(row);
    const auto enter = [&](const Contender& contender, const Job& job, std::vector<Result>& results) {
      if (std::vector<Call> calls = arrays.prepare(contender, job); !calls.empty()) {
        passes.push_back({&arrays, std::move(calls)});
        places.emplace_back(&results, results.size());
      }
      results.push_back({&contender, std::nan(""), std::nullopt});
    };
    const Job job = row.operation->job(row.shape, row.type);
    const Job copy{.function = plain_copy, .activation = {}, .type = row.type, .shape = row.shape, .n = job.n};
    for (const Contender& contender : loaded_) {
      enter(contender, copy, row.copies);
    }
    for (const Contender& tier : tiers_) {
      enter(tier, job, row.tiers);
    }
    for (const Contender& rival : rivals_) {
      enter(rival, job, rival.strict ? row.strict_rivals : row.rivals);
    }
  }

  const std::vector<double> times = time_interleaved(passes, settings_.rounds);
  for (std::size_t i = 0; i < times.size(); ++i) {
    const auto [results, index] = places[i];
    (*results)[index].nanoseconds = times[i];
  }
}

void Comparison::add_error(Result& result, const Row& row) {
  if (settings_.error_inputs == ErrorInputs::none || std::isnan(result.nanoseconds)) {
    return;
  }
  if (settings_.error_inputs == ErrorInputs::timed || !can_sweep(*row.operation)) {
    result.error = workload_error(*result.contender, *row.operation, workload(row));
    return;
  }
  const auto [known, is_new] = swept_errors_.try_emplace({result.contender, row.operation, row.type});
  if (is_new) {
    known->second = swept_error(*result.contender, *row.operation, row.type, settings_.tensor);
  }
  result.error = known->second;
}

}  // namespace ogee::bench
