// The f64 backward kernels of the element-wise functions, for one back end.
#include "kernels/backend/bind_f64.hpp"
#include "kernels/backend/elementwise.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

template <class F>
[[gnu::flatten]] ogee_status slope(const void* x, const void* dy, void* dx, size_t n, const Parameters& parameters) {
  if constexpr (AnyLanes<F>) {
    map_as<double>(backward_of<F, Aim::standard>(parameters), dx, n, x, dy);
  } else {
    with_formula<Slope<F>>(parameters, false,
                           [&](const auto& lanes, const auto& f) { map_doubles(lanes, f, dx, n, x, dy); });
  }
  return OGEE_OK;
}

template <class F>
constexpr Tiers<PairKernel> tiers{{slope<F>, slope<F>}};

}  // namespace

#define OGEE_FUNCTION(name, ...) extern constinit const auto name##_backward_f64 = tiers<functions::name>;
#include "ogee/functions.def"
#undef OGEE_FUNCTION

extern constinit const auto sigmoid_backward_from_output_f64 = tiers<functions::sigmoid_from_output>;
extern constinit const auto tanh_backward_from_output_f64 = tiers<functions::tanh_from_output>;

}  // namespace ogee::OGEE_BACKEND
