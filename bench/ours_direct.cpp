#include "bench/ours_direct.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <type_traits>

#include "ogee/ogee.hpp"

namespace ogee::bench {
namespace {

// Through a pointer, so that functions of one signature share the code of their Call.
template <class... Arguments>
Call bound(const Job& job, ogee_status (*entry)(Arguments...), std::type_identity_t<Arguments>... arguments) {
  return tried(job, [=] { return entry(arguments...); });
}

template <class... Arguments>
Call bound_cpp(const Job& job, std::type_identity_t<void (*)(Arguments...)> entry, Arguments... arguments) {
  try {
    entry(arguments...);
  } catch (const ogee::error& error) {
    is_supported(job, error.status());
    return {};
  }
  return [=] { entry(arguments...); };
}

template <Type type>
constexpr auto of_type(auto... entries) {
  return std::get<static_cast<std::size_t>(type)>(std::tuple(entries...));
}

template <class T>
using Parameter = std::conditional_t<std::is_same_v<T, double>, double, float>;

// Everything but attention and dropout, as OGEE_OFFER(name, call, operands, the tail of a row of functions.def).
// The operands are named by the interface.
#define OGEE_FUNCTION(name, ...)                                                 \
  OGEE_OFFER(#name, name, (OGEE_FLAT(x, y)), __VA_ARGS__)                        \
  OGEE_OFFER(#name "_grad", name##_backward, (OGEE_FLAT(x, dy, y)), __VA_ARGS__) \
  OGEE_OFFER("bias_" #name, bias_##name, (OGEE_ROWS(x, second, y)), __VA_ARGS__)
#define OGEE_GATED(name, ...)                                     \
  OGEE_OFFER(#name, name, (OGEE_FLAT(x, second, y)), __VA_ARGS__) \
  OGEE_OFFER(#name "_grad", name##_backward, (OGEE_FLAT(x, second, dy, y, d_second)), __VA_ARGS__)
#define OGEE_FROM_OUTPUT(name) \
  OGEE_OFFER(#name "_grad_from_output", name##_backward_from_output, (OGEE_FLAT(x, dy, y)), "")

#define OGEE_TAKE_ARGUMENT(name, rule, usual) const auto name = job.argument<Parameter<T>>(taken++);
// NOLINTBEGIN(bugprone-macro-parentheses): lists of arguments
#define OGEE_OFFER(name, call, operands, ...)                                                       \
  if (job.function == (name)) {                                                                     \
    OGEE_PARAMETERS(OGEE_TAKE_ARGUMENT, __VA_ARGS__)                                                \
    return OGEE_BIND(call, OGEE_EXPAND operands, OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier); \
  }
// NOLINTEND(bugprone-macro-parentheses)

constexpr std::uint64_t seed = 0;
constexpr std::uint64_t offset = 0;

template <Type type, class T>
Call c_call(const Job& job, ogee_accuracy tier) {
#define OGEE_ENTRY(call) of_type<type>(ogee_##call##_f32, ogee_##call##_f64, ogee_##call##_f16, ogee_##call##_bf16)
#define OGEE_BIND(call, ...) bound(job, OGEE_ENTRY(call), __VA_ARGS__)
#define OGEE_FLAT(...) __VA_ARGS__, job.n
#define OGEE_ROWS(...) __VA_ARGS__, rows, cols
  std::size_t taken = 0;
  const auto* x = static_cast<const T*>(job.x);
  const auto* second = static_cast<const T*>(job.second);
  const auto* dy = static_cast<const T*>(job.dy);
  auto* y = static_cast<T*>(job.y);
  auto* d_second = static_cast<T*>(job.d_second);
  const auto [rows, cols, inner] = job.shape;

#include "ogee/functions.def"
#include "ogee/gated.def"
  OGEE_FROM_OUTPUT(sigmoid)
  OGEE_FROM_OUTPUT(tanh)
  if (job.form == Form::dropout) {
    const auto p = job.argument<Parameter<T>>(0);
    return job.function == "dropout" ? OGEE_BIND(dropout, x, y, job.n, p, seed, offset)
                                     : OGEE_BIND(dropout_backward, x, y, job.n, p, seed, offset);
  }
  OGEE_OFFER("prelu", prelu, (x, second, y, rows, cols, inner), "")
  OGEE_OFFER("prelu_grad", prelu_backward, (x, second, dy, y, d_second, rows, cols, inner), "")
#define OGEE_ALONG(name)                                        \
  OGEE_OFFER(#name, name##_axis, (x, y, rows, cols, inner), "") \
  OGEE_OFFER(#name "_grad", name##_axis_backward, (x, dy, y, rows, cols, inner), "")
  OGEE_ALONG(softmax)
  OGEE_ALONG(log_softmax)
  OGEE_ALONG(logsumexp)

  std::conditional_t<type == Type::f64, ogee_attention_f64, ogee_attention> attention{};
  attention.scale = job.argument<Parameter<T>>(0);
  attention.mask = second;
  attention.mask_type = static_cast<ogee_type>(type);
  attention.mask_stride = cols;
  return tried(job, [=, heads = job.shape.heads(), queries = job.shape.queries(), keys = cols] {
    return OGEE_ENTRY(attention_softmax)(x, y, heads, queries, keys, &attention, tier);
  });
#undef OGEE_ALONG
#undef OGEE_ROWS
#undef OGEE_FLAT
#undef OGEE_BIND
}

template <class T>
Call cpp_call(const Job& job, ogee_accuracy tier) {
#define OGEE_BIND(call, ...) bind([](auto... arguments) { ogee::call(arguments...); }, __VA_ARGS__)
#define OGEE_FLAT(...) __VA_ARGS__
#define OGEE_ROWS(...) __VA_ARGS__
  const auto bind = [&job]<class... Arguments>(auto call, Arguments... arguments) {
    return bound_cpp<Arguments...>(job, call, arguments...);
  };
  std::size_t taken = 0;
  const auto [rows, cols, inner] = job.shape;
  const bool per_column = job.form == Form::biased || job.form == Form::prelu || job.form == Form::prelu_backward;
  const std::span x(static_cast<const T*>(job.x), job.n);
  const std::span second(static_cast<const T*>(job.second), per_column ? cols : job.n);
  const std::span dy(static_cast<const T*>(job.dy), job.form == Form::reduction_backward ? rows * inner : job.n);
  const std::span y(static_cast<T*>(job.y), job.form == Form::reduction ? rows * inner : job.n);
  const std::span d_second(static_cast<T*>(job.d_second), second.size());

#include "ogee/functions.def"
#include "ogee/gated.def"
  OGEE_FROM_OUTPUT(sigmoid)
  OGEE_FROM_OUTPUT(tanh)
  if (job.form == Form::dropout) {
    const auto p = job.argument<Parameter<T>>(0);
    return job.function == "dropout" ? OGEE_BIND(dropout, x, y, p, seed, offset)
                                     : OGEE_BIND(dropout_backward, x, y, p, seed, offset);
  }
  OGEE_OFFER("prelu", prelu, (x, second, y, inner), "")
  OGEE_OFFER("prelu_grad", prelu_backward, (x, second, dy, y, d_second, inner), "")
#define OGEE_ALONG(name)                                 \
  OGEE_OFFER(#name, name, (x, y, axis(cols, inner)), "") \
  OGEE_OFFER(#name "_grad", name##_backward, (x, dy, y, axis(cols, inner)), "")
  OGEE_ALONG(softmax)
  OGEE_ALONG(log_softmax)
  OGEE_ALONG(logsumexp)

  const std::size_t queries = job.shape.queries();
  basic_attention<Parameter<T>> options{.scale = job.argument<Parameter<T>>(0)};
  if constexpr (std::is_same_v<T, f16>) {
    options.mask_f16 = {static_cast<const std::uint16_t*>(job.second), queries * cols};
  } else if constexpr (std::is_same_v<T, bf16>) {
    options.mask_bf16 = second.first(queries * cols);
  } else {
    options.mask = second.first(queries * cols);
  }
  return OGEE_BIND(attention_softmax, x, y, queries, cols, options, tier);
}

}  // namespace

Call prepare_c(const Job& job, ogee_accuracy tier) {
  constexpr std::array calls{c_call<Type::f32, float>, c_call<Type::f64, double>, c_call<Type::f16, std::uint16_t>,
                             c_call<Type::bf16, std::uint16_t>};
  return calls.at(static_cast<std::size_t>(job.type))(job, tier);
}

Call prepare_cpp(const Job& job, ogee_accuracy tier) {
  constexpr std::array calls{cpp_call<float>, cpp_call<double>, cpp_call<f16>, cpp_call<bf16>};
  return calls.at(static_cast<std::size_t>(job.type))(job, tier);
}

}  // namespace ogee::bench
