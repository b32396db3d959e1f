// The direct calls of functions.def and gated.def, behind one signature for each kind.
#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "ogee/ogee.h"
#include "tools/reference/gated.hpp"

namespace ogee::test::direct {

using Arguments = std::vector<float>;

struct Elementwise {
  std::string_view name;
  Arguments usual;
  ogee_status (*forward)(const float* x, float* y, std::size_t n, const Arguments&, ogee_accuracy);
  ogee_status (*backward)(const float* x, const float* dy, float* dx, std::size_t n, const Arguments&, ogee_accuracy);
  ogee_status (*biased)(const float* x, const float* bias, float* y, std::size_t rows, std::size_t cols,
                        const Arguments&, ogee_accuracy);
};

struct Strides {
  std::size_t gate, up, y;
};

struct Gated {
  std::string_view name;
  Arguments usual;
  ogee_status (*forward)(const float* gate, const float* up, float* y, std::size_t n, const Arguments&, ogee_accuracy);
  ogee_status (*strided)(const float* gate, const float* up, float* y, std::size_t rows, std::size_t cols, Strides,
                         const Arguments&, ogee_accuracy);
  ogee_status (*backward)(const float* gate, const float* up, const float* dy, float* d_gate, float* d_up,
                          std::size_t n, const Arguments&, ogee_accuracy);
  reference::gated::Terms (*exact)(double gate, double up, const Arguments&);
};

#define OGEE_TEST_USUAL(name, rule, usual) static_cast<float>(usual),
#define OGEE_TEST_TAKE(name, rule, usual) const float name = *next++;
#define OGEE_TEST_AFTER(name, rule, usual) , name
// Declares a variable for each parameter of a row.
#define OGEE_TEST_UNPACK(...)                     \
  [[maybe_unused]] auto next = arguments.begin(); \
  OGEE_PARAMETERS(OGEE_TEST_TAKE, __VA_ARGS__)
#define OGEE_TEST_TAIL(...) OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier

#define OGEE_FUNCTION(name, ...)                                                                                       \
  {#name,                                                                                                              \
   {OGEE_PARAMETERS(OGEE_TEST_USUAL, __VA_ARGS__)},                                                                    \
   [](const float* x, float* y, std::size_t n, const Arguments& arguments, ogee_accuracy tier) {                       \
     OGEE_TEST_UNPACK(__VA_ARGS__) return ogee_##name##_f32(x, y, n, OGEE_TEST_TAIL(__VA_ARGS__));                     \
   },                                                                                                                  \
   [](const float* x, const float* dy, float* dx, std::size_t n, const Arguments& arguments, ogee_accuracy tier) {     \
     OGEE_TEST_UNPACK(__VA_ARGS__) return ogee_##name##_backward_f32(x, dy, dx, n, OGEE_TEST_TAIL(__VA_ARGS__));       \
   },                                                                                                                  \
   [](const float* x, const float* bias, float* y, std::size_t rows, std::size_t cols, const Arguments& arguments,     \
      ogee_accuracy tier) {                                                                                            \
     OGEE_TEST_UNPACK(__VA_ARGS__) return ogee_bias_##name##_f32(x, bias, y, rows, cols, OGEE_TEST_TAIL(__VA_ARGS__)); \
   }},
inline const std::vector<Elementwise> elementwise = {
#include "ogee/functions.def"
};
#undef OGEE_FUNCTION

#define OGEE_GATED(name, ...)                                                                                        \
  {#name,                                                                                                            \
   {OGEE_PARAMETERS(OGEE_TEST_USUAL, __VA_ARGS__)},                                                                  \
   [](const float* gate, const float* up, float* y, std::size_t n, const Arguments& arguments, ogee_accuracy tier) { \
     OGEE_TEST_UNPACK(__VA_ARGS__) return ogee_##name##_f32(gate, up, y, n, OGEE_TEST_TAIL(__VA_ARGS__));            \
   },                                                                                                                \
   [](const float* gate, const float* up, float* y, std::size_t rows, std::size_t cols, Strides s,                   \
      const Arguments& arguments, ogee_accuracy tier) {                                                              \
     OGEE_TEST_UNPACK(__VA_ARGS__)                                                                                   \
     return ogee_##name##_strided_f32(gate, up, y, rows, cols, s.gate, s.up, s.y, OGEE_TEST_TAIL(__VA_ARGS__));      \
   },                                                                                                                \
   [](const float* gate, const float* up, const float* dy, float* d_gate, float* d_up, std::size_t n,                \
      const Arguments& arguments, ogee_accuracy tier) {                                                              \
     OGEE_TEST_UNPACK(__VA_ARGS__)                                                                                   \
     return ogee_##name##_backward_f32(gate, up, dy, d_gate, d_up, n, OGEE_TEST_TAIL(__VA_ARGS__));                  \
   },                                                                                                                \
   [](double gate, double up, const Arguments& arguments) {                                                          \
     OGEE_TEST_UNPACK(__VA_ARGS__)                                                                                   \
     return reference::gated::name(gate, up OGEE_PARAMETERS(OGEE_TEST_AFTER, __VA_ARGS__));                          \
   }},
inline const std::vector<Gated> gated = {
#include "ogee/gated.def"
};
#undef OGEE_GATED

// The same bits, but any NaN for a NaN: which of two NaN operands survives is the processor's choice.
inline bool same_value(float a, float b) {
  return (a == b && std::signbit(a) == std::signbit(b)) || (std::isnan(a) && std::isnan(b));
}

}  // namespace ogee::test::direct
