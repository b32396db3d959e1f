// The backward kernels of the element-wise functions, for one back end.
#include "kernels/backend/bind.hpp"
#include "kernels/functions/all.hpp"
#include "kernels/functions/from_output.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

template <class F, ogee_accuracy Tier>
[[gnu::flatten]] ogee_status backward(const float* x, const float* dy, float* dx, size_t n, Parameters parameters) {
  map(backward_of<F, Tier>(parameters), dx, n, x, dy);
  return OGEE_OK;
}

template <class F>
constexpr Tiers<BackwardKernel> tiers{{backward<F, OGEE_STANDARD>, backward<F, backward_fast_tier<F>>}};

}  // namespace

#define OGEE_FUNCTION(name, ...) extern constinit const auto name##_backward_f32 = tiers<functions::name>;
#include "ogee/functions.def"
#undef OGEE_FUNCTION

extern constinit const auto sigmoid_backward_from_output_f32 = tiers<functions::sigmoid_from_output>;
extern constinit const auto tanh_backward_from_output_f32 = tiers<functions::tanh_from_output>;

}  // namespace ogee::OGEE_BACKEND
