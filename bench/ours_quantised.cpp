#include <cstdint>
#include <span>
#include <string>

#include "bench/ours_direct.hpp"
#include "ogee/ogee.hpp"

namespace ogee::bench {
namespace {

template <class T>
Call prepare_in(const Job& job, bool in_cpp) {
  const auto typed = [](Quantisation plain) { return quantisation<T>{plain.scale, plain.zero_point}; };
  const quantisation<T> input = typed(usual_quantisation(job.type));
  const quantisation<T> output = typed(job.output_quantisation());
  const std::span x(static_cast<const T*>(job.x), job.n);
  const std::span y(static_cast<T*>(job.y), job.n);

  if (job.function == "softmax" && job.shape.inner == 1) {
    if (in_cpp) {
      return [=, cols = job.shape.cols] { softmax(x, y, cols, input, output); };
    }
    return tried(job, [=, shape = job.shape] {
      return ogee_quantised_softmax(x.data(), y.data(), shape.rows, shape.cols, input.plain(), output.plain());
    });
  }
  if (job.form != Form::forward) {
    return {};
  }
  const table function(std::string(job.function), input, output);
  if (in_cpp) {
    return [=] { function(x, y); };
  }
  return tried(job, [=] { return ogee_lookup(&function.plain(), x.data(), y.data(), x.size()); });
}

}  // namespace

Call prepare_quantised(const Job& job, bool in_cpp) {
  return job.type == Type::int8 ? prepare_in<std::int8_t>(job, in_cpp) : prepare_in<std::uint8_t>(job, in_cpp);
}

}  // namespace ogee::bench
