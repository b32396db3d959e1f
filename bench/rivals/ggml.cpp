// ggml's operators and row kernels, called past the graph and its thread pool.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bench/contender.hpp"
#include "bench/rivals/ggml.hpp"

namespace ogee::bench {
namespace {

// Tensors over the job's arrays, and the operators to run on them.
class Program {
 public:
  using Operator = void (*)(const ggml_compute_params*, ggml_tensor*);

  explicit Program(const Job& job) : job_(job), work_(job.form >= Form::attention ? job.shape.cols + spare : 0) {}

  [[nodiscard]] ggml_context* context() const { return context_.get(); }

  // cols values in each of (outer, rows) rows.
  ggml_tensor* input(const void* data, std::size_t rows, std::size_t outer = 1) {
    const auto sizes = std::to_array({static_cast<std::int64_t>(job_.shape.cols), static_cast<std::int64_t>(rows),
                                      static_cast<std::int64_t>(outer)});
    return place(ggml_new_tensor(context(), ggml_type_f32, sizes.size(), sizes.data()), const_cast<void*>(data));
  }

  // Adds a step that writes to y.
  ggml_tensor* then(Operator compute, ggml_tensor* result) {
    steps_.push_back({compute, place(result, job_.y)});
    return result;
  }

  void run() {
    const ggml_compute_params one_thread{0, 1, work_.size() * sizeof(float), work_.data(), nullptr, false};
    for (const auto& [compute, result] : steps_) {
      compute(&one_thread, result);
    }
  }

 private:
  static constexpr std::size_t spare = 64;

  struct Step {
    Operator compute;
    ggml_tensor* result;
  };

  // A buffer must start on a cache line, though its tensors need not.
  ggml_tensor* place(ggml_tensor* tensor, void* data) {
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(data) % 64;
    buffers_.emplace_back(ggml_backend_cpu_buffer_from_ptr(static_cast<char*>(data) - lead, lead + ggml_nbytes(tensor)),
                          ggml_backend_buffer_free);
    ggml_backend_tensor_alloc(buffers_.back().get(), tensor, data);
    return tensor;
  }

  Job job_;
  std::vector<float> work_;
  std::shared_ptr<ggml_context> context_{ggml_init({8 * ggml_tensor_overhead(), nullptr, true}), ggml_free};
  std::vector<std::shared_ptr<ggml_backend_buffer>> buffers_;
  std::vector<Step> steps_;
};

// Returns false for a function that ggml lacks.
bool build(const Job& job, Program& program) {
  ggml_context* context = program.context();
  const auto input = [&](const void* data) { return program.input(data, job.shape.rows); };
  const auto gated = [&](auto make, auto... parameters) {
    program.then(ggml_compute_forward_glu, make(context, input(job.x), input(job.second), parameters...));
  };
  const auto biased = [&](auto make) {
    ggml_tensor* sum =
        program.then(ggml_compute_forward_add, ggml_add(context, input(job.x), program.input(job.second, 1)));
    program.then(ggml_compute_forward_unary, make(context, sum));
  };

  if (job.function == "softmax" && job.shape.inner == 1) {
    program.then(ggml_compute_forward_soft_max, ggml_soft_max_ext(context, input(job.x), nullptr, 1, 0));
  } else if (job.function == "attention_softmax") {
    ggml_tensor* scores = program.input(job.x, job.shape.queries(), job.shape.heads());
    ggml_tensor* mask = program.input(job.second, job.shape.queries());
    program.then(ggml_compute_forward_soft_max, ggml_soft_max_ext(context, scores, mask, job.argument<float>(0), 0));
  } else if (job.function == "reglu") {
    gated(ggml_reglu_split);
  } else if (job.function == "geglu") {
    gated(ggml_geglu_erf_split);
  } else if (job.function == "geglu_tanh") {
    gated(ggml_geglu_split);
  } else if (job.function == "swiglu_clamped") {
    gated(ggml_swiglu_oai, job.argument<float>(0), job.argument<float>(1));
  } else if (job.function == "bias_gelu") {
    biased(ggml_gelu_erf);
  } else if (job.function == "bias_gelu_tanh") {
    biased(ggml_gelu);
  } else if (job.function == "bias_silu") {
    biased(ggml_silu);
  } else {
    return false;
  }
  return true;
}

Call prepare(const Job& job) {
  if (job.type != Type::f32) {
    return {};
  }
  const int n = static_cast<int>(job.n);
  const auto* x = static_cast<const float*>(job.x);
  auto* y = static_cast<float*>(job.y);
  if (job.function == "silu") {
    return [n, y, x] { ggml_vec_silu_f32(n, y, x); };
  }
  if (job.function == "swiglu") {
    return [n, y, x, up = static_cast<const float*>(job.second)] { ggml_vec_swiglu_f32(n, y, x, up); };
  }
  Program program(job);
  return build(job, program) ? Call([program]() mutable { program.run(); }) : Call();
}

// ggml's operator copies each row and finds its maximum one value at a time. This is what its kernel can do.
void softmax_row(const float* x, float* y, std::size_t n) {
  float max = -INFINITY;
#pragma omp simd reduction(max : max)
  for (std::size_t i = 0; i < n; ++i) {
    max = x[i] > max ? x[i] : max;
  }
  const auto scale = static_cast<float>(1 / ggml_vec_soft_max_f32(static_cast<int>(n), y, x, max));
  std::transform(y, y + n, y, [scale](float e) { return e * scale; });
}

Call prepare_loop(const Job& job) {
  if (job.function != "softmax" || job.type != Type::f32 || job.shape.inner != 1) {
    return {};
  }
  return [job] {
    for (std::size_t at = 0; at < job.n; at += job.shape.cols) {
      softmax_row(static_cast<const float*>(job.x) + at, static_cast<float*>(job.y) + at, job.shape.cols);
    }
  };
}

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
  ggml_cpu_init();  // fills the table behind its tanh GELU
  rivals.push_back({"ggml", "of ollama " OGEE_PACKAGE_VERSION, Kind::library_call, prepare});
  rivals.push_back({"ggml kernel", "of ollama " OGEE_PACKAGE_VERSION, Kind::inlined_loop, prepare_loop});
}

}  // namespace ogee::bench
