#include "tools/reference/precise.hpp"

#ifdef OGEE_HAS_MPFR

#include <cfloat>
#include <cmath>
#include <limits>

#include "tools/reference/definitions.hpp"
#include "tools/reference/gated.hpp"
#include "tools/reference/real.hpp"

namespace ogee::reference {
namespace {

// Enough for x s(beta x) where x and beta are both subnormal floats, which is 2^-283 from a tie.
using Number = Real<384>;

template <class T>
T odd_one(T inner, T outer) {
  const bool odd = std::isnormal(inner) &&
                   std::fmod(std::scalbn(inner, std::numeric_limits<T>::digits - 1 - std::ilogb(inner)), 2) != 0;
  return odd ? inner : outer;
}

// MPFR keeps its constants for each thread, and does not free them.
void free_constants_with_thread() {
  struct Constants {
    ~Constants() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
  };
  thread_local const Constants constants;
}

}  // namespace

bool can_judge_f64() { return LDBL_MANT_DIG >= 64 && LDBL_MAX_EXP >= 16384; }

std::optional<Precise> evaluate_precisely(const catalogue::Task& task, double x, double dy) {
  free_constants_with_thread();
  Number value = 0;
  mpfr_clear_inexflag();
  visit<Number>(task, [&](const auto& entry) { value = result<Number>(entry, task.pass.backward, x, dy); });
  const bool inexact = mpfr_inexflag_p() != 0;
  return Precise{.narrow = odd_one(value.to_double(MPFR_RNDZ), value.to_double(MPFR_RNDA)),
                 .wide = odd_one(value.to_long_double(MPFR_RNDZ), value.to_long_double(MPFR_RNDA)),
                 .too_near_to_call = inexact && abs(value - value.to_double()) < abs(value) * 0x1p-340};
}

std::optional<gated::Terms<long double>> evaluate_precisely(std::string_view gated_function,
                                                            const catalogue::Parameters& parameters, double gate,
                                                            double up) {
  free_constants_with_thread();
  const auto [activation, factor] = gated::evaluate<Number>(gated_function, parameters, gate, up);
  return gated::Terms<long double>{{activation.value.to_long_double(), activation.slope.to_long_double()},
                                   {factor.value.to_long_double(), factor.slope.to_long_double()}};
}

}  // namespace ogee::reference

#else

namespace ogee::reference {

bool can_judge_f64() { return false; }

std::optional<Precise> evaluate_precisely(const catalogue::Task& /*task*/, double /*x*/, double /*dy*/) {
  return std::nullopt;
}

std::optional<gated::Terms<long double>> evaluate_precisely(std::string_view /*gated_function*/,
                                                            const catalogue::Parameters& /*parameters*/,
                                                            double /*gate*/, double /*up*/) {
  return std::nullopt;
}

}  // namespace ogee::reference

#endif
