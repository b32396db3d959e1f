// The reference in MPFR, for the few results that hardware arithmetic cannot judge.
#pragma once

#include <optional>
#include <string_view>

#include "tools/catalogue/task.hpp"
#include "tools/reference/terms.hpp"

namespace ogee::reference {

// Whether this build has MPFR, and a long double that is wider than double.
bool can_judge_f64();

// f(x), or dy f'(x) going backward. Both forms are rounded to odd, so that a second rounding, to at least
// two bits fewer, gives what one would have.
struct Precise {
  double narrow;
  long double wide;
  // Inexact, yet a double to over 300 bits. If that is a tie, not even MPFR says which side the truth is on.
  bool too_near_to_call;
};

// Nothing in a build without MPFR.
std::optional<Precise> evaluate_precisely(const catalogue::Task& task, double x, double dy);
std::optional<gated::Terms<long double>> evaluate_precisely(std::string_view gated_function,
                                                            const catalogue::Parameters& parameters, double gate,
                                                            double up);

}  // namespace ogee::reference
