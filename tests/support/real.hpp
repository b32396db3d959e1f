// A real number in MPFR, with enough bits that textbook formulas survive their own cancellation.
#pragma once

#include <mpfr.h>

namespace ogee::test {

class Real {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): formulas mix in plain numbers
  Real(double value) : Real() { mpfr_set_d(value_, value, MPFR_RNDN); }
  explicit Real(const char* decimal) : Real() { mpfr_set_str(value_, decimal, 10, MPFR_RNDN); }
  Real(const Real& other) : Real() { mpfr_set(value_, other.value_, MPFR_RNDN); }
  Real& operator=(Real other) {
    mpfr_swap(value_, other.value_);
    return *this;
  }
  ~Real() { mpfr_clear(value_); }

  static Real pi() { return apply(mpfr_const_pi); }
  [[nodiscard]] double to_double() const { return mpfr_get_d(value_, MPFR_RNDN); }

  friend bool operator>(const Real& a, const Real& b) { return mpfr_greater_p(a.value_, b.value_) != 0; }
  friend Real operator-(const Real& a) { return apply(mpfr_neg, a); }
  friend Real operator+(const Real& a, const Real& b) { return apply(mpfr_add, a, b); }
  friend Real operator-(const Real& a, const Real& b) { return apply(mpfr_sub, a, b); }
  friend Real operator*(const Real& a, const Real& b) { return apply(mpfr_mul, a, b); }
  friend Real operator/(const Real& a, const Real& b) { return apply(mpfr_div, a, b); }
  friend Real min(const Real& a, const Real& b) { return apply(mpfr_min, a, b); }
  friend Real max(const Real& a, const Real& b) { return apply(mpfr_max, a, b); }
  friend Real pow(const Real& a, const Real& b) { return apply(mpfr_pow, a, b); }
  friend Real abs(const Real& a) { return apply(mpfr_abs, a); }
  friend Real sqrt(const Real& a) { return apply(mpfr_sqrt, a); }
  friend Real exp(const Real& a) { return apply(mpfr_exp, a); }
  friend Real log(const Real& a) { return apply(mpfr_log, a); }
  friend Real tanh(const Real& a) { return apply(mpfr_tanh, a); }
  friend Real erf(const Real& a) { return apply(mpfr_erf, a); }

 private:
  // The hardest case is a slope of 2^-253, to 40 bits, from values of 2^149 that lie 2^-400 apart.
  static constexpr mpfr_prec_t precision = 896;

  Real() { mpfr_init2(value_, precision); }

  template <class Operation, class... Operands>
  static Real apply(Operation operation, const Operands&... operands) {
    Real result;
    operation(result.value_, operands.value_..., MPFR_RNDN);
    return result;
  }

  mpfr_t value_;
};

}  // namespace ogee::test
