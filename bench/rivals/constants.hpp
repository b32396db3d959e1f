// The constants of functions that rivals offer only through a more general one.
#pragma once

namespace ogee::bench {

inline constexpr double selu_scale = 1.0507009873554804934;
inline constexpr double selu_alpha = 1.6732632423543772848;
inline constexpr double gelu_sigmoid_slope = 1.702;

}  // namespace ogee::bench
