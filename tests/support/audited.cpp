// Kernels as a user might write them, for `ogee accuracy --library`.
#include <algorithm>
#include <cmath>
#include <cstddef>

extern "C" {

void good_tanh(const float* x, float* y, std::size_t n) {
  std::transform(x, x + n, y, [](double value) { return static_cast<float>(std::tanh(value)); });
}

// It cancels in the left tail.
void naive_gelu_f64(const double* x, double* y, std::size_t n) {
  std::transform(x, x + n, y, [](double value) { return value / 2 * (1 + std::erf(value / std::sqrt(2.0))); });
}

void good_exp_backward(const float* x, const float* dy, float* dx, std::size_t n) {
  std::transform(x, x + n, dy, dx, [](double value, double factor) {
    return static_cast<float>(factor * std::exp(std::isfinite(value) ? std::min(value, 300.0) : value));
  });
}
}
