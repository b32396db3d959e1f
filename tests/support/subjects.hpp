// What the tests range over. All of it comes from functions.def, so a new row is tested by itself.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tests/support/samples.hpp"
#include "tools/accuracy/judge.hpp"
#include "tools/catalogue/task.hpp"

namespace ogee::test {

using catalogue::Task;

// One task in one tier, through its direct C call, on the active back end.
struct Subject {
  Subject(const Task& what, ogee_accuracy how) : task(what), tier(how) {}
  // In f32.
  Subject(const catalogue::Function* function, const catalogue::Arguments& arguments, ogee_accuracy how,
          const catalogue::Pass& pass = {})
      : Subject({*function, arguments, pass}, how) {}

  Task task;
  ogee_accuracy tier;

  // Going forward, dy is ignored.
  ogee_status call(const void* x, const void* dy, void* y, std::size_t n) const;
  // With the task's dy. A refusal throws.
  [[nodiscard]] catalogue::Array run(View x) const;
  [[nodiscard]] std::vector<float> run(const std::vector<float>& x) const { return floats(run(View(x))); }
  [[nodiscard]] proof::Bound bound() const { return proof::bound_of(task, tier); }
};

// Forward, and backward with varied dy.
inline constexpr std::array<catalogue::Pass, 2> passes{{{}, {.backward = true}}};

// The types that this build has a reference for.
std::vector<ogee_type> judged_types();

// Each makes every back end active in turn, and names the case in the report of a failure.
void for_each_backend_and_tier(const std::function<void(ogee_accuracy)>& test,
                               std::span<const ogee_accuracy> tiers = catalogue::tiers);
// In every tier.
void for_each_subject(const Task& task, const std::function<void(const Subject&)>& test);
// Every function, at its usual parameters, in every type and both passes.
void for_each_subject(const std::function<void(const Subject&)>& test);

// The function at its usual parameters, in both passes.
std::vector<Task> usual_tasks(const catalogue::Function& function, ogee_type type);
// Those with one parameter changed at a time to ordinary, extreme and special values, and as many again
// with all changed.
std::vector<Task> other_tasks(const catalogue::Function& function, ogee_type type);
// The single changes that break a rule.
std::vector<Task> bad_tasks(const catalogue::Function& function, ogee_type type);

std::string describe(const Task& task);
std::string describe(const catalogue::Function& function, const catalogue::Arguments& arguments);
std::string describe(const proof::Error& error);

}  // namespace ogee::test
