// One call to be timed, as every contender sees it.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string_view>

namespace ogee::bench {

// The values of a function's parameters, in order.
using Arguments = std::array<float, 3>;

// What a job computes. f is its activation.
enum class Form : std::uint8_t {
  forward,      // f(x)
  backward,     // second f'(x)
  from_output,  // the same, where x is the forward call's output
  gated,        // f(x) second
  dropout,      // with probability arguments[0]
  biased,       // f(x + second), where second is one row
  attention,    // softmax(arguments[0] x + second), where second is a mask that the heads share
  row,          // softmax or log_softmax along cols
  reduction,    // logsumexp along cols, into a (rows, inner) array
};

// A (rows, cols, inner) array. A flat one is a single row.
struct Shape {
  std::size_t rows = 1;
  std::size_t cols = 0;
  std::size_t inner = 1;

  [[nodiscard]] std::size_t size() const { return rows * cols * inner; }
  // Attention's rows are (heads, queries).
  [[nodiscard]] std::size_t heads() const { return std::gcd(rows, std::size_t{4}); }
  [[nodiscard]] std::size_t queries() const { return rows / heads(); }

  auto operator<=>(const Shape&) const = default;
};

struct Job {
  std::string_view function;    // the name of an Operation, or plain_copy
  std::string_view activation;  // the row of functions.def inside it, if any: silu for silu_grad and swiglu
  Form form = Form::forward;
  Arguments arguments{};
  Shape shape{};
  std::size_t n = 0;         // shape.size()
  const float* x = nullptr;  // readable for 64 bytes past the end, as XNNPACK asks
  const float* second = nullptr;
  float* y = nullptr;  // may be x
  // A library that insists on allocating its result has it copied to y only when the job is not timed.
  bool timed = true;
};

// y = x, timed for scale.
inline constexpr std::string_view plain_copy = "copy";

}  // namespace ogee::bench
