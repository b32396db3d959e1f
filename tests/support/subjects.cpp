#include "tests/support/subjects.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>
#include <sstream>
#include <stdexcept>

#include "tests/support/direct.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/reference/precise.hpp"

namespace ogee::test {
namespace {

using catalogue::Array;
using catalogue::Function;
using catalogue::Parameters;
using catalogue::Rule;

bool obeys_rule(const Function& function, const Parameters& parameters, std::size_t i) {
  const double value = parameters.at(i);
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
      return value >= parameters.at(i - 1);
  }
  return false;
}

bool obeys_rules(const Function& function, const Parameters& parameters) {
  bool obeys = true;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    obeys = obeys && obeys_rule(function, parameters, i);
  }
  return obeys;
}

std::vector<Parameters> varied_parameters(const Function& function, ogee_type type, bool allowed) {
  const catalogue::Format& format = catalogue::format_of(catalogue::parameter_type(type));
  const double huge = type == OGEE_F64 ? 1e300 : 1e38;
  std::vector<Parameters> sets;
  for (std::size_t varied = 0; varied < function.parameters.size(); ++varied) {
    for (const double size : {0.0, format.smallest(), 1 / huge, 1e-10, 0.3, 0.5, 1.0, 1.7, 2.0, 20.0, 1e10, huge,
                              format.largest(), HUGE_VAL, double{NAN}}) {
      for (const double value : {size, -size}) {
        Parameters parameters = Task(function, type).parameters;
        parameters.at(varied) = format.round(value);
        if (obeys_rules(function, parameters) == allowed) {
          sets.push_back(parameters);
        }
      }
    }
  }
  return sets;
}

std::vector<Task> in_both_passes(const Function& function, ogee_type type, const std::vector<Parameters>& sets) {
  std::vector<Task> tasks;
  for (const Parameters& parameters : sets) {
    for (const catalogue::Pass& pass : passes) {
      tasks.emplace_back(function, type, parameters, pass);
    }
  }
  return tasks;
}

}  // namespace

ogee_status Subject::call(const void* x, const void* dy, void* y, std::size_t n) const {
  const direct::Elementwise& calls = direct::elementwise_in(task.type)[task.function - catalogue::functions().data()];
  return task.pass.backward ? calls.backward(x, dy, y, n, task.parameters, tier)
                            : calls.forward(x, y, n, task.parameters, tier);
}

Array Subject::run(View x) const {
  Array y(task.type, x.size());
  if (const ogee_status status = call(x.data(), task.dy_at(x.data(), x.size()).data(), y.data(), x.size());
      status != OGEE_OK) {
    throw std::invalid_argument(ogee_status_message(status));
  }
  return y;
}

std::vector<ogee_type> judged_types() {
  std::vector<ogee_type> types(catalogue::types.begin(), catalogue::types.end());
  if (!reference::can_judge_f64()) {
    std::erase(types, OGEE_F64);
  }
  return types;
}

void for_each_backend_and_tier(const std::function<void(ogee_accuracy)>& test, std::span<const ogee_accuracy> tiers) {
  for (const std::string& backend : catalogue::backends()) {
    catalogue::use_backend(backend);
    for (const ogee_accuracy tier : tiers) {
      INFO(backend, " ", std::string(catalogue::tier_name(tier)));
      test(tier);
    }
  }
}

void for_each_subject(const Task& task, const std::function<void(const Subject&)>& test) {
  INFO(describe(task));
  for_each_backend_and_tier([&](ogee_accuracy tier) { test({task, tier}); }, catalogue::all_tiers);
}

void for_each_subject(const std::function<void(const Subject&)>& test) {
  for (const ogee_type type : catalogue::types) {
    for (const Function& function : catalogue::functions()) {
      for (const Task& task : usual_tasks(function, type)) {
        for_each_subject(task, test);
      }
    }
  }
}

std::vector<Task> usual_tasks(const Function& function, ogee_type type) {
  return in_both_passes(function, type, {Task(function, type).parameters});
}

std::vector<Task> other_tasks(const Function& function, ogee_type type) {
  const Parameters usual = Task(function, type).parameters;
  std::vector<Parameters> sets = varied_parameters(function, type, true);
  // Then all at once, each taken from one of those sets.
  std::mt19937 random(1);
  const std::size_t singles = sets.size();
  while (function.parameters.size() > 1 && sets.size() < 2 * singles) {
    Parameters mixed{};
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      do {
        mixed.at(i) = sets[random() % singles].at(i);
      } while (mixed.at(i) == usual.at(i));
    }
    if (obeys_rules(function, mixed)) {
      sets.push_back(mixed);
    }
  }
  return in_both_passes(function, type, sets);
}

std::vector<Task> bad_tasks(const Function& function, ogee_type type) {
  return in_both_passes(function, type, varied_parameters(function, type, false));
}

std::string describe(const Task& task) {
  return std::string(task.function->name) + " " + std::string(task.format().name) + " " +
         catalogue::format_parameters(task) + ", dy " + catalogue::format_pass(task.pass, task.type);
}

std::string describe(const Function& function, const catalogue::Arguments& arguments) {
  return describe(Task(function, arguments));
}

std::string describe(const proof::Error& error) {
  std::ostringstream text;
  text << error.share.value << " of the bound at " << error.share.input << " = " << std::hexfloat << error.share.input;
  return text.str() + (error.out_of_order ? ", not monotonic" : "");
}

}  // namespace ogee::test
