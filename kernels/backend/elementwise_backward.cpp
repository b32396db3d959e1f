// The f32 backward kernels of the element-wise functions, for one back end.
#include "kernels/backend/elementwise.hpp"

namespace ogee::OGEE_BACKEND {

#define OGEE_FUNCTION(name, ...) \
  extern constinit const auto name##_backward_f32 = backward_tiers<functions::name, float>;
#include "ogee/functions.def"
#undef OGEE_FUNCTION

extern constinit const auto sigmoid_backward_from_output_f32 = backward_tiers<functions::sigmoid_from_output, float>;
extern constinit const auto tanh_backward_from_output_f32 = backward_tiers<functions::tanh_from_output, float>;

}  // namespace ogee::OGEE_BACKEND
