// The C entry points of the gated and biased functions.
#include "kernels/api/fused.hpp"

namespace ogee {
namespace {

struct Settings {
  ogee_status status;
  ogee_accuracy accuracy;
  Parameters parameters;

  Settings(ogee_status parameter_status, ogee_accuracy tier, Parameters values)
      : status(parameter_status != OGEE_OK ? parameter_status : check_accuracy(tier)),
        accuracy(tier),
        parameters(values) {}

  template <class Kernel>
  Kernel pick(Kernels<Kernel> kernels, std::size_t backend = active_backend()) const {
    return kernels[backend]->kernel[accuracy];
  }
};

// Short calls are common here, so this one goes straight to its kernel.
[[gnu::noinline]] ogee_status call_gated(Kernels<PairKernel> kernels, const Settings& settings, const float* gate,
                                         const float* up, float* y, std::size_t n) {
  const ogee_status status =
      first_failure({settings.status, check_in_place_or_apart(gate, y, n), check_in_place_or_apart(up, y, n)});
  return status != OGEE_OK ? status : settings.pick(kernels)(gate, up, y, n, settings.parameters);
}

[[gnu::noinline]] ogee_status call_strided(Kernels<PairKernel> kernels, const Settings& settings, std::size_t rows,
                                           std::size_t cols, ogee_input gate, ogee_input up, ogee_output y) {
  if (settings.status != OGEE_OK) {
    return settings.status;
  }
  return run({.form = OGEE_FORM_GATED, .parameters = settings.parameters, .pair = settings.pick(kernels)},
             {rows, cols, gate, up, {}, nullptr, nullptr, y, {}, 0, 0});
}

[[gnu::noinline]] ogee_status call_backward(Kernels<GatedBackwardKernel> kernels, const Settings& settings,
                                            const float* gate, const float* up, const float* dy, ogee_output d_gate,
                                            ogee_output d_up, std::size_t n) {
  if (settings.status != OGEE_OK) {
    return settings.status;
  }
  return run({.form = OGEE_FORM_GATED,
              .direction = OGEE_BACKWARD,
              .parameters = settings.parameters,
              .gated_backward = settings.pick(kernels)},
             {1, n, {gate, 0}, {up, 0}, {dy, 0}, nullptr, nullptr, d_gate, d_up, 0, 0});
}

[[gnu::noinline]] ogee_status call_biased(Kernels<UnaryKernel> plain, Kernels<PairKernel> biased,
                                          const Settings& settings, const float* x, const float* bias, ogee_output y,
                                          std::size_t rows, std::size_t cols) {
  if (settings.status != OGEE_OK) {
    return settings.status;
  }
  if (bias == nullptr && rows != 0 && cols != 0) {
    return OGEE_NULL_POINTER;
  }
  const std::size_t backend = active_backend();
  return run({.parameters = settings.parameters,
              .unary = settings.pick(plain, backend),
              .biased = settings.pick(biased, backend),
              .add = settings.pick(dispatch::add_f32, backend)},
             {rows, cols, {x, 0}, {}, {}, bias, nullptr, y, {}, 0, 0});
}

}  // namespace
}  // namespace ogee

#define OGEE_TAIL(...) OGEE_PARAMETERS(OGEE_FLOAT_PARAMETER, __VA_ARGS__) ogee_accuracy accuracy
#define OGEE_SETTINGS(...) {OGEE_CHECK_PARAMETERS(__VA_ARGS__), accuracy, OGEE_COLLECT_PARAMETERS(__VA_ARGS__)}

#define OGEE_GATED(name, ...)                                                                                          \
  ogee_status ogee_##name##_f32(const float* gate, const float* up, float* y, size_t n, OGEE_TAIL(__VA_ARGS__)) {      \
    return ogee::call_gated(ogee::dispatch::name##_f32, OGEE_SETTINGS(__VA_ARGS__), gate, up, y, n);                   \
  }                                                                                                                    \
  ogee_status ogee_##name##_strided_f32(const float* gate, const float* up, float* y, size_t rows, size_t cols,        \
                                        size_t gate_stride, size_t up_stride, size_t y_stride,                         \
                                        OGEE_TAIL(__VA_ARGS__)) {                                                      \
    return ogee::call_strided(ogee::dispatch::name##_f32, OGEE_SETTINGS(__VA_ARGS__), rows, cols, {gate, gate_stride}, \
                              {up, up_stride}, {y, y_stride});                                                         \
  }                                                                                                                    \
  ogee_status ogee_##name##_backward_f32(const float* gate, const float* up, const float* dy, float* d_gate,           \
                                         float* d_up, size_t n, OGEE_TAIL(__VA_ARGS__)) {                              \
    return ogee::call_backward(ogee::dispatch::name##_backward_f32, OGEE_SETTINGS(__VA_ARGS__), gate, up, dy,          \
                               {d_gate, 0}, {d_up, 0}, n);                                                             \
  }
#include "ogee/gated.def"
#undef OGEE_GATED

#define OGEE_FUNCTION(name, ...)                                                                            \
  ogee_status ogee_bias_##name##_f32(const float* x, const float* bias, float* y, size_t rows, size_t cols, \
                                     OGEE_TAIL(__VA_ARGS__)) {                                              \
    return ogee::call_biased(ogee::dispatch::name##_f32, ogee::dispatch::bias_##name##_f32,                 \
                             OGEE_SETTINGS(__VA_ARGS__), x, bias, {y, 0}, rows, cols);                      \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION
