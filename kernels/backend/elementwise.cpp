// The element-wise kernels of one back end. The build compiles this folder once for each instruction set.
#include "kernels/backend/bind.hpp"
#include "kernels/functions/all.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

template <class F, ogee_accuracy Tier>
[[gnu::flatten]] ogee_status forward(const float* x, float* y, size_t n, Parameters parameters) {
  map(value_of<F, Tier>(parameters), y, n, x);
  return OGEE_OK;
}

}  // namespace

#define OGEE_FUNCTION(name, ...)                        \
  extern constinit const Tiers<UnaryKernel> name##_f32{ \
      {forward<functions::name, OGEE_STANDARD>, forward<functions::name, fast_tier<functions::name>>}};
#include "ogee/functions.def"
#undef OGEE_FUNCTION

}  // namespace ogee::OGEE_BACKEND
