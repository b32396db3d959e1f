// What the ogee command does. Only main.cpp parses options, since CLI11 is slow to compile.
// Bad input throws; the other commands return whether every result was within its bound.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/selection.hpp"

namespace ogee::cli {

void info();

bool eval(const Selection& selection, const std::vector<std::string>& inputs);

struct AccuracyOptions {
  std::uint32_t stride = 1021;
  std::optional<std::string> input;
  unsigned threads = 1;
  bool tsv = false;
};

bool accuracy(const Selection& selection, const AccuracyOptions& options);

}  // namespace ogee::cli
