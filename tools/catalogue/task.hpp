// What a kernel is asked to compute, whatever its tier or back end.
#pragma once

#include <array>
#include <cstddef>

#include "tools/catalogue/catalogue.hpp"
#include "tools/catalogue/types.hpp"

namespace ogee::catalogue {

// As Arguments, for any element type.
using Parameters = std::array<double, 3>;

struct Task {
  // At the usual parameters.
  Task(const Function& of, ogee_type in, const Pass& going = {});
  // Rounds the parameters and dy as the kernel will see them.
  Task(const Function& of, ogee_type in, const Parameters& at, const Pass& going);
  // In f32.
  Task(const Function& of, const Arguments& at, const Pass& going = {});

  const Function* function;
  ogee_type type;
  Parameters parameters;
  Pass pass;

  [[nodiscard]] const Format& format() const { return format_of(type); }
  // The dy of each x; none going forward.
  [[nodiscard]] Array dy_at(const void* x, std::size_t n) const { return pass.dy_for({type, x, n}); }

  // The general entry point, bound to the active back end. A refusal throws.
  [[nodiscard]] ogee_plan resolve(ogee_accuracy tier) const;
  void run(const ogee_plan& plan, const void* x, void* y, std::size_t n) const;
};

}  // namespace ogee::catalogue
