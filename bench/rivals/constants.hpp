// The constants of functions that rivals offer only through a more general one.
#pragma once

namespace ogee::bench {

inline constexpr float selu_scale = 1.0507009873554804934F;
inline constexpr float selu_alpha = 1.6732632423543772848F;
inline constexpr float gelu_sigmoid_slope = 1.702F;

}  // namespace ogee::bench
