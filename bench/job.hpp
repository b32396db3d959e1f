// One call to be timed, as every contender sees it.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string_view>
#include <vector>

#include "bench/type.hpp"

namespace ogee::bench {

// The values of a function's parameters, in order.
using Arguments = std::array<double, 3>;

// What a job computes. f is its activation.
enum class Form : std::uint8_t {
  forward,             // f(x)
  backward,            // dy f'(x)
  from_output,         // the same, where x is the forward call's output
  gated,               // f(x) second
  gated_backward,      // its gradients: of x in y, and of second in d_second
  dropout,             // with probability arguments[0], in either direction
  biased,              // f(x + second), where second is one row
  prelu,               // with second as the slope of each of cols channels
  prelu_backward,      // its gradients: of x in y, and of second in d_second
  attention,           // softmax(arguments[0] x + second), where second is a mask that the heads share
  row,                 // softmax or log_softmax along cols
  row_backward,        // its gradient, where x is the forward call's output
  reduction,           // logsumexp along cols, into a (rows, inner) array
  reduction_backward,  // its gradient, where dy is such an array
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
  // For libraries of tensors: without an inner of 1, and then the extents of one value for each of cols.
  [[nodiscard]] std::vector<std::size_t> extents() const {
    return inner == 1 ? std::vector{rows, cols} : std::vector{rows, cols, inner};
  }
  [[nodiscard]] std::vector<std::size_t> per_column() const {
    return inner == 1 ? std::vector<std::size_t>{1, cols} : std::vector<std::size_t>{1, cols, 1};
  }

  auto operator<=>(const Shape&) const = default;
};

struct Job {
  std::string_view function;    // the name of an Operation, or plain_copy
  std::string_view activation;  // the row of functions.def inside it, if any: silu for silu_grad and swiglu
  Form form = Form::forward;
  Type type = Type::f32;  // of every array
  Arguments arguments{};  // rounded to f32 for every type but f64
  Shape shape{};
  std::size_t n = 0;  // shape.size()
  // Every array has room for 64 bytes past its end, as XNNPACK asks. One that the form lacks is null.
  const void* x = nullptr;
  const void* second = nullptr;
  const void* dy = nullptr;
  void* y = nullptr;  // may be x
  void* d_second = nullptr;
  // A library that insists on allocating its result has it copied to y only when the job is not timed.
  bool timed = true;

  template <class T>
  [[nodiscard]] T argument(std::size_t index) const {
    return static_cast<T>(arguments.at(index));
  }
  // For the quantised types, whose x has the usual quantisation.
  [[nodiscard]] Quantisation output_quantisation() const {
    const bool is_probability = function == "softmax" || function == "sigmoid";
    return is_probability ? probability_quantisation(type) : usual_quantisation(type);
  }
};

// y = x, timed for scale.
inline constexpr std::string_view plain_copy = "copy";

}  // namespace ogee::bench
