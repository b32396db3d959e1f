// The checks that entry points share. Each gives OGEE_OK or the cause of the refusal.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>

#include "kernels/backend/kernels.hpp"
#include "ogee/ogee.h"

// Also keeps each test a branch of its own, which takes fewer instructions than combining them.
#define OGEE_USUALLY(condition) (__builtin_expect(static_cast<long>(condition), 1) != 0)

namespace ogee {

// No array of T is longer than this.
template <class T>
constexpr std::size_t max_elements_of = PTRDIFF_MAX / sizeof(T);
constexpr std::size_t max_elements = max_elements_of<float>;

inline ogee_status first_failure(std::initializer_list<ogee_status> statuses) {
  for (const ogee_status status : statuses) {
    if (status != OGEE_OK) {
      return status;
    }
  }
  return OGEE_OK;
}

inline ogee_status check_any_accuracy(ogee_accuracy accuracy) {
  return accuracy <= OGEE_STRICT ? OGEE_OK : OGEE_UNKNOWN_ACCURACY;
}

// For calls that have no strict tier.
inline ogee_status check_accuracy(ogee_accuracy accuracy) {
  return accuracy == OGEE_STRICT ? OGEE_UNSUPPORTED : check_any_accuracy(accuracy);
}

// The rules of functions.def.
namespace rule {
constexpr double largest = std::numeric_limits<double>::max();
inline bool number(double value, double /*previous*/) { return !std::isnan(value); }
inline bool finite(double value, double /*previous*/ = 0) { return __builtin_fabs(value) <= largest; }
inline bool nonzero(double value, double /*previous*/) { return value != 0 && finite(value); }
inline bool positive(double value, double /*previous*/) { return value > 0 && value <= largest; }
inline bool not_below(double value, double previous) { return value >= previous; }
inline bool probability(double p, double /*previous*/ = 0) { return p >= 0 && p <= 1; }
}  // namespace rule

// Checks parameters one by one, in the order of their row.
class ParameterCheck {
 public:
  ParameterCheck& require(bool (*rule)(double, double), double value) {
    valid_ = valid_ && rule(value, previous_);
    previous_ = value;
    return *this;
  }
  [[nodiscard]] ogee_status status() const { return valid_ ? OGEE_OK : OGEE_BAD_PARAMETER; }

 private:
  bool valid_ = true;
  double previous_ = 0;
};

// The number of elements of a shape; past max_elements if that overflows.
inline std::size_t element_count(std::initializer_list<std::size_t> shape) {
  std::size_t count = 1;
  for (const std::size_t extent : shape) {
    if (__builtin_mul_overflow(count, extent, &count)) {
      count = SIZE_MAX;
    }
  }
  return count;
}

// An input that the output must not touch. Both counts are at least 1.
template <class Input, class Output>
ogee_status check_apart(const Input* input, std::size_t input_count, const Output* output, std::size_t output_count) {
  if (input_count > max_elements_of<Input> || output_count > max_elements_of<Output>) {
    return OGEE_SIZE_OVERFLOW;
  }
  if (input == nullptr || output == nullptr) {
    return OGEE_NULL_POINTER;
  }
  // The output's last byte, counted from the input's first, falls in this range just when they overlap.
  const std::size_t last = output_count * sizeof(Output) - 1;
  const auto end = reinterpret_cast<std::uintptr_t>(output) + last - reinterpret_cast<std::uintptr_t>(input);
  return end < input_count * sizeof(Input) + last ? OGEE_OVERLAP : OGEE_OK;
}

// A quick test of whether an input is the output or clear of it, given the place of their last byte.
inline bool is_usable(const void* input, const void* output, std::size_t last) {
  const auto end = reinterpret_cast<std::uintptr_t>(output) + last - reinterpret_cast<std::uintptr_t>(input);
  return OGEE_USUALLY(input != nullptr) && (OGEE_USUALLY(end > 2 * last) || input == output);
}

// An input that the output may replace. With nothing to do, any pointers will serve.
template <class T>
ogee_status check_in_place_or_apart(const T* input, const T* output, std::size_t count) {
  const ogee_status status = count == 0 ? OGEE_OK : check_apart(input, count, output, count);
  return status == OGEE_OVERLAP && input == output ? OGEE_OK : status;
}

}  // namespace ogee

// Given the tail of a row, these check and collect the variables that have its parameters' names.
#define OGEE_CHECK_PARAMETERS(...) ogee::ParameterCheck() OGEE_PARAMETERS(OGEE_CHECK_ONE, __VA_ARGS__).status()
#define OGEE_CHECK_ONE(name, condition, usual) .require(ogee::rule::condition, name)
#define OGEE_COUNT_PARAMETERS(...) (0 OGEE_PARAMETERS(OGEE_ONE_MORE, __VA_ARGS__))
#define OGEE_ONE_MORE(name, condition, usual) +1
#define OGEE_COLLECT_PARAMETERS(...)              \
  ogee::Parameters {                              \
    {                                             \
      OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) \
    }                                             \
  }
