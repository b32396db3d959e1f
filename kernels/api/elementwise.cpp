// The C entry points of the element-wise functions: check, then jump to the active back end's kernel.
#include "kernels/api/catalogue.hpp"
#include "kernels/api/direct.hpp"

#define OGEE_TYPED(type, T, Real, name, ...)                                                                 \
  ogee_status ogee_##name##_##type(const T* x, T* y, size_t n,                                               \
                                   OGEE_DECLARE(Real, __VA_ARGS__) ogee_accuracy accuracy) {                 \
    OGEE_REFUSE_BAD_PARAMETERS(__VA_ARGS__)                                                                  \
    return ogee::call_forward<ogee::type_code::type>(x, y, n, accuracy, OGEE_PASS_PARAMETERS(__VA_ARGS__),   \
                                                     ogee::dispatch::name##_forward);                        \
  }                                                                                                          \
  ogee_status ogee_##name##_backward_##type(const T* x, const T* dy, T* dx, size_t n,                        \
                                            OGEE_DECLARE(Real, __VA_ARGS__) ogee_accuracy accuracy) {        \
    OGEE_REFUSE_BAD_PARAMETERS(__VA_ARGS__)                                                                  \
    return ogee::call_pair<ogee::type_code::type>(x, dy, dx, n, accuracy, OGEE_PASS_PARAMETERS(__VA_ARGS__), \
                                                  ogee::dispatch::name##_backward);                          \
  }
#define OGEE_FUNCTION(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_TYPED

#define OGEE_TYPED(type, T, Real, name)                                                                               \
  ogee_status ogee_##name##_##type(const T* y, const T* dy, T* dx, size_t n, ogee_accuracy accuracy) {                \
    return ogee::call_pair<ogee::type_code::type>(y, dy, dx, n, accuracy, ogee::no_parameters, ogee::dispatch::name); \
  }
OGEE_TYPES(OGEE_TYPED, sigmoid_backward_from_output)
OGEE_TYPES(OGEE_TYPED, tanh_backward_from_output)
