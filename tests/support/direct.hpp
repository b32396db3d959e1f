// The direct calls of functions.def and gated.def in every type, behind one signature for each kind.
#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "ogee/ogee.h"
#include "tools/catalogue/task.hpp"

namespace ogee::test::direct {

using catalogue::Parameters;

struct Elementwise {
  std::string_view name;
  Parameters usual;
  ogee_status (*forward)(const void* x, void* y, std::size_t n, const Parameters&, ogee_accuracy);
  ogee_status (*backward)(const void* x, const void* dy, void* dx, std::size_t n, const Parameters&, ogee_accuracy);
  ogee_status (*biased)(const void* x, const void* bias, void* y, std::size_t rows, std::size_t cols, const Parameters&,
                        ogee_accuracy);
};

struct Strides {
  std::size_t gate, up, y;
};

struct Gated {
  std::string_view name;
  Parameters usual;
  ogee_status (*forward)(const void* gate, const void* up, void* y, std::size_t n, const Parameters&, ogee_accuracy);
  ogee_status (*strided)(const void* gate, const void* up, void* y, std::size_t rows, std::size_t cols, Strides,
                         const Parameters&, ogee_accuracy);
  ogee_status (*backward)(const void* gate, const void* up, const void* dy, void* d_gate, void* d_up, std::size_t n,
                          const Parameters&, ogee_accuracy);
};

// In the order of their lists.
const std::vector<Elementwise>& elementwise_in(ogee_type type);
const std::vector<Gated>& gated_in(ogee_type type);

inline const std::vector<Elementwise>& elementwise = elementwise_in(OGEE_F32);
inline const std::vector<Gated>& gated = gated_in(OGEE_F32);

// The same bits, but any NaN for a NaN: which of two NaN operands survives is the processor's choice.
inline bool same_value(double a, double b) {
  return (a == b && std::signbit(a) == std::signbit(b)) || (std::isnan(a) && std::isnan(b));
}
bool same_values(catalogue::View a, catalogue::View b);

}  // namespace ogee::test::direct
