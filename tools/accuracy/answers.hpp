// The exact results of a task at some inputs, against which any number of kernels can be judged.
//
// They are computed in hardware arithmetic, which settles f32 and nearly all 16-bit results. MPFR then
// recomputes those in doubt: near-ties where rounding must be correct, and in f64 every result that seems
// to use a quarter of its bound, and the worst in any case.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/accuracy/judge.hpp"
#include "tools/catalogue/task.hpp"

namespace ogee::proof {

// Throws std::runtime_error, naming the cause, if this build cannot judge the type.
void require_reference(ogee_type type);

class Answers {
 public:
  // x must outlive the answers, or last until the next call to solve.
  explicit Answers(const catalogue::Task& task, View x = {});
  void solve(View x);

  [[nodiscard]] Error judge(const Bound& bound, View y);

  [[nodiscard]] View dy() const { return dy_; }
  long double operator[](std::size_t i) const { return task_.type == OGEE_F64 ? wide_[i] : narrow_[i]; }

 private:
  enum class State : std::uint8_t { estimated, settled, too_near_to_call };

  void settle(std::size_t i);
  Error judge_f64(const Bound& bound, View y);
  Error judge_rounding(const Bound& bound, View y);

  catalogue::Task task_;
  View x_;
  catalogue::Array dy_;
  std::vector<double> narrow_;
  std::vector<long double> wide_;  // for f64
  std::vector<State> states_;
};

}  // namespace ogee::proof
