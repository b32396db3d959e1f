// The errors of element-wise kernels: over the whole domain, and against x.
#pragma once

#include <span>
#include <vector>

#include "bench/comparison.hpp"
#include "tools/catalogue/catalogue.hpp"
#include "tools/report/report.hpp"

namespace ogee::report {

// One of ogee's tiers, or a rival.
struct Entrant {
  const bench::Contender* contender;
  std::optional<ogee_accuracy> tier;
};

std::vector<double> bins_of(const catalogue::Function& function);

// One for each entrant. A rival's share is of the fast tier's bound.
std::vector<Error> measure_errors(const bench::Operation& operation, bench::Type type,
                                  std::span<const Entrant> entrants);

Worst stored(const proof::Worst& worst);

}  // namespace ogee::report
