// Every kernel stays within its bound: on all 16-bit inputs, and on samples of the whole domain in f32 and f64.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "tests/support/direct.hpp"
#include "tests/support/subjects.hpp"
#include "tools/accuracy/answers.hpp"
#include "tools/accuracy/inputs.hpp"
#include "tools/accuracy/samples.hpp"

namespace ogee::test {
namespace {

using catalogue::Array;

// Also that all back ends give the same strict bits.
void check_accuracy(const Task& task, View x) {
  proof::Answers answers(task, x);
  std::array<std::optional<Array>, catalogue::all_tiers.size()> latest;
  for_each_subject(task, [&](const Subject& subject) {
    Array y = subject.run(x);
    std::optional<Array>& before = latest.at(subject.tier);
    if (before && direct::same_values(y, *before)) {
      return;
    }
    CHECK_MESSAGE((!before || subject.tier != OGEE_STRICT), "the back ends differ");
    const proof::Error error = answers.judge(subject.bound(), y);
    CHECK_MESSAGE(error.within_bound(), describe(error));
    before = std::move(y);
  });
}

// With the floats around each parameter, where curves centre or bend, and some at each one's scale.
Array f32_inputs(const Task& task, std::size_t count) {
  std::vector<float> x = samples(count);
  const std::size_t plain = x.size();
  for (const double wide : task.parameters) {
    const auto parameter = static_cast<float>(wide);
    if (parameter == 0) {
      continue;
    }
    x.insert(x.end(),
             {parameter, -parameter, std::nextafter(parameter, 0.0F), std::nextafter(parameter, 2 * parameter)});
    for (std::size_t i = plain - (plain / 8); i < plain; ++i) {
      x.insert(x.end(), {x[i] * parameter, x[i] / parameter});
    }
  }
  return {OGEE_F32, x};
}

// At most about count values.
Array inputs(const Task& task, std::size_t count) {
  if (task.type == OGEE_F32) {
    return f32_inputs(task, count);
  }
  return task.type == OGEE_F64 ? proof::samples(task, thinned(count / 64)) : samples(task.type, count / 16);
}

TEST_CASE("within the bound at the usual parameters, on all 16-bit inputs unless thinned") {
  for (const ogee_type type : {OGEE_F16, OGEE_BF16}) {
    const auto every = proof::Inputs::every((65536 / thinned(65536)) | 1U, type);
    Array x(type, every.size());
    every.fill(0, x.data(), x.size());
    for (const catalogue::Function& function : catalogue::functions()) {
      for (const Task& task : usual_tasks(function, type)) {
        check_accuracy(task, x);
      }
    }
  }
}

TEST_CASE("within the bound at the usual parameters, on samples of f32 and f64") {
  for (const ogee_type type : judged_types()) {
    for (const catalogue::Function& function : catalogue::functions()) {
      for (const Task& task : usual_tasks(function, type)) {
        if (task.format().bytes > 2) {
          check_accuracy(task, inputs(task, 600'000));
        }
      }
    }
  }
}

TEST_CASE("within the bound on runs of neighbouring floats at each boundary, and so monotonic when strict") {
  for (const catalogue::Function& function : catalogue::functions()) {
    const Task task(function, OGEE_F32);
    check_accuracy(task, proof::samples(task, thinned(20'000)));
  }
}

TEST_CASE("within the bound for extreme dy") {
  for (const ogee_type type : judged_types()) {
    const catalogue::Format& format = catalogue::format_of(type);
    for (const catalogue::Function& function : catalogue::functions()) {
      const Array x = inputs({function, type, passes[1]}, 30'000);
      for (const double dy : {0.0, format.smallest(), -format.smallest_normal, 1.0, std::pow(format.largest(), 0.8),
                              -format.largest(), HUGE_VAL, double{NAN}}) {
        check_accuracy({function, type, {.backward = true, .dy = dy}}, x);
      }
    }
  }
}

TEST_CASE("within the bound at other parameters, extreme ones too") {
  for (const ogee_type type : judged_types()) {
    for (const catalogue::Function& function : catalogue::functions()) {
      for (Task task : other_tasks(function, type)) {
        check_accuracy(task, inputs(task, 12'000));
        if (task.pass.backward) {
          const Array few = inputs(task, 1'000);
          for (const double dy : {task.format().largest(), -HUGE_VAL}) {
            task.pass.dy = dy;
            check_accuracy(task, few);
          }
        }
      }
    }
  }
}

}  // namespace
}  // namespace ogee::test
