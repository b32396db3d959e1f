// Kernels leave the floating-point control state alone, and stay right when the caller flushes subnormals.
#include <doctest/doctest.h>

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <cstdint>

#include "tests/support/direct.hpp"
#include "tests/support/flush.hpp"
#include "tests/support/subjects.hpp"
#include "tools/accuracy/answers.hpp"

namespace ogee::test {
namespace {

using catalogue::Array;

Array run_with(std::uint64_t flush, const Subject& subject, View x) {
  const Array dy = subject.task.dy_at(x.data(), x.size());
  Array y(x.type(), x.size());
  run_flushing(flush, [&] { subject.call(x.data(), dy.data(), y.data(), x.size()); });
  return y;
}

bool is_subnormal(double value, ogee_type type) {
  return value != 0 && std::abs(value) < catalogue::format_of(type).smallest_normal;
}

// Flushing excuses three things: 0 where the bound allows a subnormal result, a subnormal dy, and, for a
// subnormal input, what such a caller reads as f(0).
class Excuses {
 public:
  Excuses(const Task& task, const proof::Bound& bound) : type_(task.type), bound_(bound) {
    const std::array zeros{0.0, -0.0};
    const std::array ones{1.0, 1.0};
    reference::evaluate(task, zeros, ones, at_zero_);
  }

  [[nodiscard]] bool cover(double x, std::optional<double> dy, long double exact, double y) const {
    const auto passes = [&](double at, long double right, double found) {
      return proof::judge(bound_, at, right, found, dy).within_bound();
    };
    const double least = catalogue::format_of(type_).smallest_normal;
    const bool result_flushed =
        y == 0 && exact != 0 && (std::abs(exact) < least || passes(x, exact, exact < 0 ? -least : least));
    const long double at_zero = at_zero_.at(std::signbit(x) ? 1 : 0) * dy.value_or(1);
    const bool input_flushed = is_subnormal(x, type_) && (passes(x * 0, at_zero, is_subnormal(y, type_) ? y * 0 : y) ||
                                                          (y == 0 && std::abs(at_zero) < least));
    return result_flushed || input_flushed || is_subnormal(dy.value_or(1), type_);
  }

 private:
  ogee_type type_;
  proof::Bound bound_;
  std::array<long double, 2> at_zero_{};
};

// Judges the results that flushing changes.
void check_flushed(const Subject& subject, View x, View plain, View flushed) {
  std::vector<double> inputs;
  std::vector<double> results;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (plain.bits(i) != flushed.bits(i) && !direct::same_value(plain[i], flushed[i])) {
      inputs.push_back(x[i]);
      results.push_back(flushed[i]);
    }
  }
  if (inputs.empty()) {
    return;
  }
  proof::Bound bound = subject.bound();
  bound.course.reset();
  const Excuses excuses(subject.task, bound);
  const Array changed(x.type(), inputs);
  proof::Answers answers(subject.task, changed);
  std::vector<double> unexcused_inputs;
  std::vector<double> unexcused_results;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto dy = subject.task.pass.backward ? std::optional(answers.dy()[i]) : std::nullopt;
    if (!excuses.cover(inputs[i], dy, answers[i], results[i])) {
      unexcused_inputs.push_back(inputs[i]);
      unexcused_results.push_back(results[i]);
    }
  }
  const Array unexcused(x.type(), unexcused_inputs);
  answers.solve(unexcused);
  const proof::Error error = answers.judge(bound, Array(x.type(), unexcused_results));
  CHECK_MESSAGE(error.within_bound(), describe(error));
}

void check_flushing(const Task& task, View x) {
  for_each_subject(task, [&](const Subject& subject) {
    const Array plain = subject.run(x);
    check_flushed(subject, x, plain, run_with(flush_both, subject, x));
    if (flush_results != flush_both) {
      check_flushed(subject, x, plain, run_with(flush_results, subject, x));
    }
  });
}

TEST_CASE("right for a caller that flushes subnormals" * doctest::skip(flush_both == 0)) {
  for (const ogee_type type : judged_types()) {
    const Array many = samples(type, type == OGEE_F32 ? 50'000 : 10'000);
    const Array few = samples(type, type == OGEE_F32 ? 1'000 : 100);
    for (const catalogue::Function& function : catalogue::functions()) {
      for (const Task& task : usual_tasks(function, type)) {
        check_flushing(task, many);
      }
      for (const Task& task : other_tasks(function, type)) {
        if (std::ranges::none_of(task.parameters,
                                 [&](double p) { return is_subnormal(p, catalogue::parameter_type(type)); })) {
          check_flushing(task, few);
        }
      }
    }
  }
}

TEST_CASE("the control state is left alone") {
  for_each_subject([&](const Subject& subject) {
    const Array x = special_values(subject.task.type);
    for (const int rounding : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
      std::fesetround(rounding);
      run_with(0, subject, x);
      CHECK(std::fegetround() == rounding);
    }
  });
}

}  // namespace
}  // namespace ogee::test
