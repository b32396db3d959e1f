// A real number in MPFR, of the given number of bits.
#pragma once

#include <mpfr.h>

#include <compare>
#include <limits>
#include <type_traits>

namespace ogee::reference {

template <int Bits>
class Real {
 public:
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Real(Number value) : Real() {  // NOLINT(google-explicit-constructor): formulas mix in plain numbers
    if constexpr (std::is_same_v<Number, long double>) {
      mpfr_set_ld(value_, value, MPFR_RNDN);
    } else {
      mpfr_set_d(value_, value, MPFR_RNDN);
    }
  }
  explicit Real(const char* decimal) : Real() { mpfr_set_str(value_, decimal, 10, MPFR_RNDN); }
  Real(const Real& other) : Real() { mpfr_set(value_, other.value_, MPFR_RNDN); }
  Real& operator=(Real other) {
    mpfr_swap(value_, other.value_);
    return *this;
  }
  ~Real() { mpfr_clear(value_); }

  static Real pi() { return apply(mpfr_const_pi); }
  [[nodiscard]] double to_double(mpfr_rnd_t rounding = MPFR_RNDN) const { return mpfr_get_d(value_, rounding); }
  [[nodiscard]] long double to_long_double(mpfr_rnd_t rounding = MPFR_RNDN) const {
    return mpfr_get_ld(value_, rounding);
  }

  friend std::partial_ordering operator<=>(const Real& a, const Real& b) {
    return isnan(a) || isnan(b) ? std::partial_ordering::unordered : mpfr_cmp(a.value_, b.value_) <=> 0;
  }
  friend bool operator==(const Real& a, const Real& b) { return mpfr_equal_p(a.value_, b.value_) != 0; }
  friend bool isnan(const Real& a) { return mpfr_nan_p(a.value_) != 0; }
  friend bool isinf(const Real& a) { return mpfr_inf_p(a.value_) != 0; }
  friend Real operator-(const Real& a) { return apply(mpfr_neg, a); }
  friend Real operator+(const Real& a, const Real& b) { return apply(mpfr_add, a, b); }
  friend Real operator-(const Real& a, const Real& b) { return apply(mpfr_sub, a, b); }
  friend Real operator*(const Real& a, const Real& b) { return apply(mpfr_mul, a, b); }
  friend Real operator/(const Real& a, const Real& b) { return apply(mpfr_div, a, b); }
  friend Real min(const Real& a, const Real& b) { return apply(mpfr_min, a, b); }
  friend Real max(const Real& a, const Real& b) { return apply(mpfr_max, a, b); }
  friend Real pow(const Real& a, const Real& b) { return apply(mpfr_pow, a, b); }
  friend Real copysign(const Real& a, const Real& b) { return apply(mpfr_copysign, a, b); }
  friend Real abs(const Real& a) { return apply(mpfr_abs, a); }
  friend Real sqrt(const Real& a) { return apply(mpfr_sqrt, a); }
  friend Real exp(const Real& a) { return apply(mpfr_exp, a); }
  friend Real expm1(const Real& a) { return apply(mpfr_expm1, a); }
  friend Real log(const Real& a) { return apply(mpfr_log, a); }
  friend Real log1p(const Real& a) { return apply(mpfr_log1p, a); }
  friend Real tanh(const Real& a) { return apply(mpfr_tanh, a); }
  friend Real erf(const Real& a) { return apply(mpfr_erf, a); }
  friend Real erfc(const Real& a) { return apply(mpfr_erfc, a); }

 private:
  Real() { mpfr_init2(value_, Bits); }

  template <class Operation, class... Operands>
  static Real apply(Operation operation, const Operands&... operands) {
    Real result;
    operation(result.value_, operands.value_..., MPFR_RNDN);
    return result;
  }

  mpfr_t value_;
};

}  // namespace ogee::reference

template <int Bits>
struct std::numeric_limits<ogee::reference::Real<Bits>> {
  static constexpr int digits = Bits;
};
