// The C entry points of the gated and biased functions.
#include "kernels/api/catalogue.hpp"
#include "kernels/api/direct.hpp"

namespace ogee {
namespace {

struct Settings {
  ogee_type type;
  ogee_accuracy accuracy;
  Parameters parameters;

  [[nodiscard]] Plan plan(ogee_form form, ogee_direction direction = OGEE_FORWARD) const {
    return {.form = form, .direction = direction, .input_type = type, .accuracy = accuracy, .parameters = parameters};
  }
};

[[gnu::noinline]] ogee_status call_strided(const Typed<PairKernel>& kernels, const Settings& settings, std::size_t rows,
                                           std::size_t cols, ogee_input gate, ogee_input up, ogee_output y) {
  Plan plan = settings.plan(OGEE_FORM_GATED);
  plan.pair = &kernels;
  return run(plan, {rows, cols, gate, up, {}, nullptr, nullptr, y, {}, 0, 0});
}

[[gnu::noinline]] ogee_status call_backward(const Typed<GatedBackwardKernel>& kernels, const Settings& settings,
                                            const void* gate, const void* up, const void* dy, void* d_gate, void* d_up,
                                            std::size_t n) {
  Plan plan = settings.plan(OGEE_FORM_GATED, OGEE_BACKWARD);
  plan.gated_backward = &kernels;
  return run(plan, {1, n, {gate, 0}, {up, 0}, {dy, 0}, nullptr, nullptr, {d_gate, 0}, {d_up, 0}, 0, 0});
}

[[gnu::noinline]] ogee_status call_biased(const void* x, const void* bias, void* y, std::size_t rows, std::size_t cols,
                                          const Forward& kernels, const Settings& settings) {
  if (bias == nullptr && rows != 0 && cols != 0) {
    return OGEE_NULL_POINTER;
  }
  Plan plan = settings.plan(OGEE_FORM_ELEMENTWISE);
  plan.forward = &kernels;
  return run(plan, {rows, cols, {x, 0}, {}, {}, bias, nullptr, {y, 0}, {}, 0, 0});
}

}  // namespace
}  // namespace ogee

#define OGEE_TAIL(Real, ...) OGEE_DECLARE(Real, __VA_ARGS__) ogee_accuracy accuracy
#define OGEE_SETTINGS(type, ...) {ogee::type_code::type, accuracy, OGEE_COLLECT_PARAMETERS(__VA_ARGS__)}

#define OGEE_TYPED(type, T, Real, name, ...)                                                                           \
  ogee_status ogee_##name##_##type(const T* gate, const T* up, T* y, size_t n, OGEE_TAIL(Real, __VA_ARGS__)) {         \
    OGEE_REFUSE_BAD_PARAMETERS(__VA_ARGS__)                                                                            \
    return ogee::call_pair<ogee::type_code::type, OGEE_FORM_GATED>(                                                    \
        gate, up, y, n, accuracy, OGEE_PASS_PARAMETERS(__VA_ARGS__), ogee::dispatch::name);                            \
  }                                                                                                                    \
  ogee_status ogee_##name##_strided_##type(const T* gate, const T* up, T* y, size_t rows, size_t cols,                 \
                                           size_t gate_stride, size_t up_stride, size_t y_stride,                      \
                                           OGEE_TAIL(Real, __VA_ARGS__)) {                                             \
    OGEE_REFUSE_BAD_PARAMETERS(__VA_ARGS__)                                                                            \
    return ogee::call_strided(ogee::dispatch::name, OGEE_SETTINGS(type, __VA_ARGS__), rows, cols, {gate, gate_stride}, \
                              {up, up_stride}, {y, y_stride});                                                         \
  }                                                                                                                    \
  ogee_status ogee_##name##_backward_##type(const T* gate, const T* up, const T* dy, T* d_gate, T* d_up, size_t n,     \
                                            OGEE_TAIL(Real, __VA_ARGS__)) {                                            \
    OGEE_REFUSE_BAD_PARAMETERS(__VA_ARGS__)                                                                            \
    return ogee::call_backward(ogee::dispatch::name##_backward, OGEE_SETTINGS(type, __VA_ARGS__), gate, up, dy,        \
                               d_gate, d_up, n);                                                                       \
  }
#define OGEE_GATED(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
#include "ogee/gated.def"
#undef OGEE_GATED
#undef OGEE_TYPED

#define OGEE_TYPED(type, T, Real, name, ...)                                                                         \
  ogee_status ogee_bias_##name##_##type(const T* x, const T* bias, T* y, size_t rows, size_t cols,                   \
                                        OGEE_TAIL(Real, __VA_ARGS__)) {                                              \
    OGEE_REFUSE_BAD_PARAMETERS(__VA_ARGS__)                                                                          \
    return ogee::call_biased(x, bias, y, rows, cols, ogee::dispatch::bias_##name, OGEE_SETTINGS(type, __VA_ARGS__)); \
  }
#define OGEE_FUNCTION(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
#include "ogee/functions.def"
