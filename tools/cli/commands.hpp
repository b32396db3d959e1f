// What the ogee command does. Only main.cpp parses options, since CLI11 is slow to compile.
// Bad input throws; the other commands return whether every result was within its bound.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/coverage.hpp"
#include "tools/cli/selection.hpp"

namespace ogee::cli {

void info();

bool eval(const Selection& selection, const std::vector<std::string>& inputs);

struct SurveyOptions {
  CoverageOptions coverage;
  unsigned threads = 1;
  bool tsv = false;
};

bool accuracy(const Selection& selection, const SurveyOptions& options);

// Whether all back ends give the same bits, in the strict tier unless one other is chosen.
bool checksum(Selection selection, const SurveyOptions& options);

}  // namespace ogee::cli
