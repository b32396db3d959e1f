// The f32 element-wise kernels of one back end. The build compiles this folder once for each instruction set.
#include "kernels/backend/elementwise.hpp"

namespace ogee::OGEE_BACKEND {

#define OGEE_FUNCTION(name, ...) extern constinit const auto name##_f32 = forward_tiers<functions::name, float>;
#include "ogee/functions.def"
#undef OGEE_FUNCTION

}  // namespace ogee::OGEE_BACKEND
