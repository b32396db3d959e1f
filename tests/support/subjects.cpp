#include "tests/support/subjects.hpp"

#include <doctest/doctest.h>

#include <cfloat>
#include <cmath>
#include <random>
#include <sstream>

#include "tools/catalogue/text.hpp"

namespace ogee::test {
namespace {

using catalogue::Arguments;
using catalogue::Function;
using catalogue::Rule;

bool obeys_rule(const Function& function, const Arguments& arguments, std::size_t i) {
  const float value = arguments.at(i);
  switch (function.parameters[i].rule) {
    case Rule::number:
      return !std::isnan(value);
    case Rule::finite:
      return std::isfinite(value);
    case Rule::nonzero:
      return std::isfinite(value) && value != 0;
    case Rule::positive:
      return std::isfinite(value) && value > 0;
    case Rule::not_below:
      return value >= arguments.at(i - 1);
  }
  return false;
}

bool obeys_rules(const Function& function, const Arguments& arguments) {
  bool obeys = true;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    obeys = obeys && obeys_rule(function, arguments, i);
  }
  return obeys;
}

std::vector<Arguments> varied_arguments(const Function& function, bool allowed) {
  std::vector<Arguments> sets;
  for (std::size_t varied = 0; varied < function.parameters.size(); ++varied) {
    for (const float size : {0.0F, FLT_TRUE_MIN, 1e-38F, 1e-10F, 0.3F, 0.5F, 1.0F, 1.7F, 2.0F, 20.0F, 1e10F, 1e38F,
                             FLT_MAX, HUGE_VALF, std::nanf("")}) {
      for (const float value : {size, -size}) {
        Arguments arguments = function.usual();
        arguments.at(varied) = value;
        if (obeys_rules(function, arguments) == allowed) {
          sets.push_back(arguments);
        }
      }
    }
  }
  return sets;
}

}  // namespace

std::vector<float> Subject::run(std::span<const float> x) const {
  std::vector<float> y(x.size());
  run(x.data(), y.data(), x.size());
  return y;
}

void for_each_backend_and_tier(const std::function<void(ogee_accuracy)>& test) {
  for (const std::string& backend : catalogue::backends()) {
    catalogue::use_backend(backend);
    for (const ogee_accuracy tier : catalogue::tiers) {
      INFO(backend, " ", std::string(catalogue::tier_name(tier)));
      test(tier);
    }
  }
}

void for_each_subject(const Function& function, const Arguments& arguments,
                      const std::function<void(const Subject&)>& test) {
  for_each_subject(function, arguments, {}, test);
}

void for_each_subject(const Function& function, const Arguments& arguments, const catalogue::Pass& pass,
                      const std::function<void(const Subject&)>& test) {
  INFO(describe(function, arguments), ", dy ", catalogue::format_pass(pass));
  for_each_backend_and_tier([&](ogee_accuracy tier) { test({&function, arguments, tier, pass}); });
}

void for_each_subject(const std::function<void(const Subject&)>& test) {
  for (const Function& function : catalogue::functions()) {
    for (const catalogue::Pass& pass : passes) {
      for_each_subject(function, function.usual(), pass, test);
    }
  }
}

std::vector<Arguments> other_arguments(const Function& function) {
  std::vector<Arguments> sets = varied_arguments(function, true);
  // Then all at once, each taken from one of those sets.
  std::mt19937 random(1);
  const std::size_t singles = sets.size();
  while (function.parameters.size() > 1 && sets.size() < 2 * singles) {
    Arguments mixed{};
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      do {
        mixed.at(i) = sets[random() % singles].at(i);
      } while (mixed.at(i) == function.usual().at(i));
    }
    if (obeys_rules(function, mixed)) {
      sets.push_back(mixed);
    }
  }
  return sets;
}

std::vector<Arguments> bad_arguments(const Function& function) { return varied_arguments(function, false); }

std::string describe(const Function& function, const Arguments& arguments) {
  return std::string(function.name) + " " + catalogue::format_arguments(function, arguments);
}

std::string describe(const proof::Error& error) {
  std::ostringstream text;
  text << error.share.value << " of the bound at " << error.share.input << " = " << std::hexfloat << error.share.input;
  return text.str();
}

}  // namespace ogee::test
