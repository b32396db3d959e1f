#include "tools/accuracy/answers.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>

#include "tools/reference/precise.hpp"

namespace ogee::proof {
namespace {

// The indices of the shares above 0, the largest share first.
std::vector<std::size_t> ranked(const std::vector<double>& shares) {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (shares[i] > 0) {
      indices.push_back(i);
    }
  }
  std::ranges::sort(indices, {}, [&](std::size_t i) { return std::pair(-shares[i], i); });
  return indices;
}

constexpr double near_tie = 1 - 0x1p-9;  // as a share of half an ULP

}  // namespace

void require_reference(ogee_type type) {
  if (type == OGEE_F64 && !reference::can_judge_f64()) {
    throw std::runtime_error(
        "judging f64 needs MPFR and a long double wider than double, and this build lacks one: "
        "install MPFR (libmpfr-dev) and build again");
  }
}

Answers::Answers(const catalogue::Task& task, View x) : task_(task), dy_(task.type, 0) {
  require_reference(task.type);
  solve(x);
}

void Answers::solve(View x) {
  x_ = x;
  dy_ = task_.dy_at(x.data(), x.size());
  states_.assign(x.size(), State::estimated);
  if (task_.type == OGEE_F64) {
    wide_.resize(x.size());
    reference::evaluate(task_, x, dy_, wide_);
  } else {
    narrow_.resize(x.size());
    reference::evaluate(task_, x, dy_, narrow_);
  }
}

void Answers::settle(std::size_t i) {
  if (states_[i] != State::estimated) {
    return;
  }
  const auto precise = reference::evaluate_precisely(task_, x_[i], task_.pass.backward ? dy_[i] : 1);
  states_[i] = precise && !precise->too_near_to_call ? State::settled : State::too_near_to_call;
  if (precise && task_.type == OGEE_F64) {
    wide_[i] = precise->wide;
  } else if (precise) {
    narrow_[i] = precise->narrow;
  }
}

Error Answers::judge(const Bound& bound, View y) {
  if (task_.type == OGEE_F64) {
    return judge_f64(bound, y);
  }
  // A function that always promises correct rounding is exact in double.
  if (bound.promises.correctly_rounded && !reference::promises(*task_.function).correctly_rounded) {
    return judge_rounding(bound, y);
  }
  return proof::judge(bound, x_, narrow_, y, dy_);
}

// Works down from the worst estimate, until the rest are neither in doubt nor worse than a result that
// MPFR has confirmed. It stops at the first fault, so that a kernel that is wrong everywhere costs little.
Error Answers::judge_f64(const Bound& bound, View y) {
  const std::vector<double> estimates = shares(bound, x_, wide_, y, dy_);
  const double doubtful = bound.promises.correctly_rounded ? near_tie : 0.25;
  double confirmed = 0;
  for (const std::size_t i : ranked(estimates)) {
    if (confirmed > 1 || estimates[i] <= std::min(confirmed, doubtful)) {
      break;
    }
    settle(i);
    const auto dy = task_.pass.backward ? std::optional(dy_[i]) : std::nullopt;
    confirmed = std::max(confirmed, proof::judge(bound, x_[i], wide_[i], y[i], dy).share.value);
  }
  return proof::judge(bound, x_, wide_, y, dy_);
}

// Where a tie is too near to call, either neighbour passes.
Error Answers::judge_rounding(const Bound& bound, View y) {
  Bound distance_alone = bound;
  distance_alone.promises = {};
  const std::vector<double> estimates = shares(distance_alone, x_, narrow_, y, dy_);
  const double top = 2 * task_.format().top_binade();
  std::vector<double> exact = narrow_;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    if (std::abs(estimates[i] - 1) < 0x1p-20) {
      settle(i);
      const double towards_y = std::clamp(y[i], -top, top);
      exact[i] = states_[i] == State::settled ? narrow_[i] : std::lerp(narrow_[i], towards_y, 0x1p-19);
    }
  }
  return proof::judge(bound, x_, exact, y, dy_);
}

}  // namespace ogee::proof
