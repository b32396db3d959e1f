// The short way from a typed entry point to its kernel.
#pragma once

#include "kernels/api/checks.hpp"
#include "kernels/api/plan.hpp"

#define OGEE_REFUSE_BAD_PARAMETERS(...)                             \
  if (OGEE_CHECK_PARAMETERS(__VA_ARGS__) != OGEE_OK) [[unlikely]] { \
    return OGEE_BAD_PARAMETER;                                      \
  }

// A row's parameters. Those of a function that has none outlive the call, which can then end in a jump.
#define OGEE_PASS_PARAMETERS(...)          \
  (OGEE_COUNT_PARAMETERS(__VA_ARGS__) == 0 \
       ? ogee::no_parameters               \
       : static_cast<const ogee::Parameters&>(OGEE_COLLECT_PARAMETERS(__VA_ARGS__)))

namespace ogee {

constexpr Parameters no_parameters{};

// Goes straight to the kernel if all is plainly well. The rest is left to otherwise(), which runs a plan.
template <ogee_type Type, class Kernel, class Otherwise, class... Input>
[[gnu::always_inline]] inline ogee_status call(Kernels<Kernel> kernels, const Otherwise& otherwise,
                                               ogee_accuracy accuracy, const Parameters& parameters, std::size_t n,
                                               void* y, Input... inputs) {
  constexpr std::size_t size = size_of(Type);
  constexpr bool one_tier = Type == OGEE_F64;
  if (OGEE_USUALLY(n <= PTRDIFF_MAX / size) && OGEE_USUALLY(accuracy <= (one_tier ? OGEE_STRICT : OGEE_FAST)) &&
      (is_usable(inputs, y, n * size - 1) && ...)) {
    const std::ptrdiff_t backend = chosen_backend.load(std::memory_order_relaxed);
    if (OGEE_USUALLY(y != nullptr) && OGEE_USUALLY(backend >= 0)) {
      const Kernel kernel = kernels[backend]->kernel[one_tier ? OGEE_STANDARD : accuracy];
      if (size > 2 || OGEE_USUALLY(kernel != nullptr)) {
        return kernel(inputs..., y, n, parameters);
      }
    }
  }
  return otherwise();
}

// Out of line, so that the usual call needs no stack frame.
template <ogee_type Type>
[[gnu::noinline]] ogee_status plan_forward(const void* x, void* y, std::size_t n, ogee_accuracy accuracy,
                                           const Parameters& parameters, const Forward& kernels) {
  return run({.input_type = Type, .accuracy = accuracy, .parameters = parameters, .forward = &kernels},
             {1, n, {x, 0}, {}, {}, nullptr, nullptr, {y, 0}, {}, 0, 0});
}

template <ogee_type Type, ogee_form Form>
[[gnu::noinline]] ogee_status plan_pair(const void* x, const void* other, void* y, std::size_t n,
                                        ogee_accuracy accuracy, const Parameters& parameters,
                                        const Typed<PairKernel>& kernels) {
  constexpr bool gated = Form == OGEE_FORM_GATED;
  return run(
      {.form = Form,
       .direction = gated ? OGEE_FORWARD : OGEE_BACKWARD,
       .input_type = Type,
       .accuracy = accuracy,
       .parameters = parameters,
       .pair = &kernels},
      {1, n, {x, 0}, {gated ? other : nullptr, 0}, {gated ? nullptr : other, 0}, nullptr, nullptr, {y, 0}, {}, 0, 0});
}

// One copy for each type, which all its entry points share.
template <ogee_type Type>
[[gnu::noinline]] ogee_status call_forward(const void* x, void* y, std::size_t n, ogee_accuracy accuracy,
                                           const Parameters& parameters, const Forward& kernels) {
  const auto planned = [&] { return plan_forward<Type>(x, y, n, accuracy, parameters, kernels); };
  return call<Type>(kernels.plain.of[Type], planned, accuracy, parameters, n, y, x);
}

// A backward call, or a gated one.
template <ogee_type Type, ogee_form Form = OGEE_FORM_ELEMENTWISE>
[[gnu::noinline]] ogee_status call_pair(const void* x, const void* other, void* y, std::size_t n,
                                        ogee_accuracy accuracy, const Parameters& parameters,
                                        const Typed<PairKernel>& kernels) {
  const auto planned = [&] { return plan_pair<Type, Form>(x, other, y, n, accuracy, parameters, kernels); };
  return call<Type>(kernels.of[Type], planned, accuracy, parameters, n, y, x, other);
}

}  // namespace ogee
