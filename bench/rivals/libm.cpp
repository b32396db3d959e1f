// A plain loop over the C library's functions, which choose their own instruction set.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "bench/rivals/formulas.hpp"

#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

namespace ogee::bench {
namespace {

struct Libm {
  using Value = float;

  static float exp(float x) { return std::exp(x); }
  static float expm1(float x) { return std::expm1(x); }
  static float tanh(float x) { return std::tanh(x); }
  static float erf(float x) { return std::erf(x); }
  static float log1p(float x) { return std::log1p(x); }
  static float abs(float x) { return std::abs(x); }
  static float at_least(float x, float low) { return std::max(x, low); }
  static float at_most(float x, float high) { return std::min(x, high); }

  static Call over(const Job& job, auto formula) {
    return [job, formula] { std::transform(job.x, job.x + job.n, job.y, formula); };
  }
};

constexpr float inverse_root_pi = std::numbers::inv_sqrtpi_v<float>;
constexpr float root_two = std::numbers::sqrt2_v<float>;

float sigmoid(float x) { return 1 / (1 + std::exp(-x)); }
float sigmoid_slope(float x) {
  const float s = sigmoid(x);
  return s * (1 - s);
}
float tanh_slope(float x) {
  const float t = std::tanh(x);
  return 1 - (t * t);
}
float erf_slope(float x) { return 2 * inverse_root_pi * std::exp(-x * x); }
float normal_cdf(float z) { return 0.5F * (1 + std::erf(z * (root_two / 2))); }
float normal_density(float z) { return inverse_root_pi / root_two * std::exp(-0.5F * z * z); }

// The functions that engines lack, with their derivatives: the textbook forms, with constants worked out once.
Call prepare(const Job& job) {
  Call call = prepare_formula<Libm>(job);
  const auto offer = [&](std::string_view function, auto value, auto slope) {
    if (job.activation == function && job.form == Form::forward) {
      call = Libm::over(job, value);
    } else if (job.activation == function && job.form == Form::backward) {
      call = [job, slope] {
        std::transform(job.x, job.x + job.n, job.second, job.y, [slope](float x, float dy) { return dy * slope(x); });
      };
    }
  };
  const float a = job.arguments[0];
  const float b = job.arguments[1];
  const float c = job.arguments[2];
  const float per_a = 1 / a;
  const float per_b = 1 / b;

  offer("expm1", [](float x) { return std::expm1(x); }, [](float x) { return std::exp(x); });
  offer("erf", [](float x) { return std::erf(x); }, [](float x) { return erf_slope(x); });
  offer("erfc", [](float x) { return std::erfc(x); }, [](float x) { return -erf_slope(x); });
  offer("logistic", [=](float x) { return sigmoid(a * x); }, [=](float x) { return a * sigmoid_slope(a * x); });
  offer(
      "smooth_heaviside", [=](float x) { return sigmoid(2 * a * x); },
      [=](float x) { return 2 * a * sigmoid_slope(2 * a * x); });
  offer(
      "scaled_tanh", [=](float x) { return a * std::tanh(b * x); }, [=](float x) { return a * b * tanh_slope(b * x); });

  const auto growth = [=, odds = (a - b) / b](float x) { return a / (1 + (odds * std::exp(-c * x))); };
  offer("logistic_growth", growth, [=](float x) {
    const float p = growth(x);
    return c * p * (1 - (p * per_a));
  });
  offer(
      "generalized_logistic", [=](float x) { return std::pow(sigmoid(x), a); },
      [=](float x) {
        const float s = sigmoid(x);
        return a * std::pow(s, a) * (1 - s);
      });
  offer(
      "algebraic_sigmoid", [=](float x) { return x / std::pow(1 + std::pow(std::abs(x), a), per_a); },
      [=](float x) { return std::pow(1 + std::pow(std::abs(x), a), -1 - per_a); });

  constexpr float linear = 2 * inverse_root_pi;
  constexpr float cubic = linear * 2 * 0.044715F;
  const auto inside = [](float x) { return x * (linear + (cubic * x * x)); };
  offer(
      "erf_tanh", [=](float x) { return std::tanh(inside(x)); },
      [=](float x) { return (linear + (3 * cubic * x * x)) * tanh_slope(inside(x)); });

  const auto z = [=](float x) { return (x - a) * per_b; };
  offer("normal_cdf", [=](float x) { return normal_cdf(z(x)); }, [=](float x) { return normal_density(z(x)) * per_b; });
  offer(
      "gelu_normal", [=](float x) { return x * normal_cdf(z(x)); },
      [=](float x) { return normal_cdf(z(x)) + (x * normal_density(z(x)) * per_b); });
  const auto bell = [=](float x) { return 0.5F * per_a * erf_slope(x * per_a); };
  offer("gaussian_delta", bell, [=](float x) { return -2 * per_a * per_a * x * bell(x); });

  const float floor = std::pow(a, 2 * b);
  offer(
      "smooth_sign_root", [=](float x) { return x / std::pow(std::pow(x * x, b) + floor, per_b / 2); },
      [=](float x) { return floor * std::pow(std::pow(x * x, b) + floor, -1 - (per_b / 2)); });
  offer(
      "smooth_sign_exp", [=](float x) { return x / std::sqrt((x * x) + (a * std::exp(-x))); },
      [=](float x) {
        const float g = a * std::exp(-x);
        const float square = (x * x) + g;
        return g * (1 + (x / 2)) / (square * std::sqrt(square));
      });
  offer(
      "smooth_sign_cosh", [=](float x) { return x / std::sqrt((x * x) + (a / (std::exp(x) + std::exp(-x)))); },
      [=](float x) {
        const float rising = std::exp(x);
        const float falling = std::exp(-x);
        const float per_sum = 1 / (rising + falling);
        const float square = (x * x) + (a * per_sum);
        return a * per_sum * (1 + (x / 2 * (rising - falling) * per_sum)) / (square * std::sqrt(square));
      });
  const auto smooth_abs = [=](float x) { return std::log(std::exp(a * x) + std::exp(-a * x)) * per_a; };
  offer("smooth_abs", smooth_abs, [=](float x) { return std::tanh(a * x); });
  offer(
      "smooth_sign_logsumexp", [=](float x) { return x / smooth_abs(x); },
      [=](float x) {
        const float size = smooth_abs(x);
        return (size - (x * std::tanh(a * x))) / (size * size);
      });
  return call;
}

}  // namespace

void ogee_bench_add_rivals(std::string_view /*backend*/, std::vector<Contender>& rivals) {
#ifdef __GLIBC__
  const std::string version = std::string("glibc ") + gnu_get_libc_version();
#else
  const std::string version = "system";
#endif
  rivals.push_back({"libm", version, Kind::inlined_loop, prepare});
}

}  // namespace ogee::bench
