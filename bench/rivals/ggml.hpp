// What the adapter uses of ggml, whose package has no headers. tools/install-rivals pins the version.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming): ggml's names
extern "C" {

struct ggml_backend_buffer;
struct ggml_context;
struct ggml_tensor;

struct ggml_init_params {
  std::size_t bytes;
  void* memory;
  bool leave_tensors_unallocated;
};

struct ggml_compute_params {
  int thread;
  int threads;
  std::size_t work_bytes;
  void* work;
  void* thread_pool;
  bool use_reference_kernels;
};

inline constexpr int ggml_type_f32 = 0;

void ggml_cpu_init();
ggml_context* ggml_init(ggml_init_params);
void ggml_free(ggml_context*);
std::size_t ggml_tensor_overhead();
std::size_t ggml_nbytes(const ggml_tensor*);
ggml_tensor* ggml_new_tensor(ggml_context*, int type, int dimensions, const std::int64_t* sizes);
ggml_backend_buffer* ggml_backend_cpu_buffer_from_ptr(void* start, std::size_t bytes);
void ggml_backend_buffer_free(ggml_backend_buffer*);
int ggml_backend_tensor_alloc(ggml_backend_buffer*, ggml_tensor*, void* data);

ggml_tensor* ggml_soft_max_ext(ggml_context*, ggml_tensor* x, ggml_tensor* mask, float scale, float alibi_bias);
ggml_tensor* ggml_reglu_split(ggml_context*, ggml_tensor* gate, ggml_tensor* up);
ggml_tensor* ggml_geglu_split(ggml_context*, ggml_tensor* gate, ggml_tensor* up);
ggml_tensor* ggml_geglu_erf_split(ggml_context*, ggml_tensor* gate, ggml_tensor* up);
ggml_tensor* ggml_swiglu_oai(ggml_context*, ggml_tensor* gate, ggml_tensor* up, float alpha, float limit);
ggml_tensor* ggml_add(ggml_context*, ggml_tensor*, ggml_tensor*);
ggml_tensor* ggml_gelu(ggml_context*, ggml_tensor*);
ggml_tensor* ggml_gelu_erf(ggml_context*, ggml_tensor*);
ggml_tensor* ggml_silu(ggml_context*, ggml_tensor*);

void ggml_compute_forward_soft_max(const ggml_compute_params*, ggml_tensor* result);
void ggml_compute_forward_glu(const ggml_compute_params*, ggml_tensor* result);
void ggml_compute_forward_add(const ggml_compute_params*, ggml_tensor* result);
void ggml_compute_forward_unary(const ggml_compute_params*, ggml_tensor* result);

double ggml_vec_soft_max_f32(int n, float* y, const float* x, float max);  // returns the sum of y
void ggml_vec_silu_f32(int n, float* y, const float* x);
void ggml_vec_swiglu_f32(int n, float* y, const float* gate, const float* up);
}
// NOLINTEND(readability-identifier-naming)
