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

template <class T>
struct Libm {
  using Scalar = T;
  using Value = T;

  static T exp(T x) { return std::exp(x); }
  static T expm1(T x) { return std::expm1(x); }
  static T tanh(T x) { return std::tanh(x); }
  static T erf(T x) { return std::erf(x); }
  static T log1p(T x) { return std::log1p(x); }
  static T abs(T x) { return std::abs(x); }
  static T at_least(T x, T low) { return std::max(x, low); }
  static T at_most(T x, T high) { return std::min(x, high); }

  static Call over(const Job& job, auto formula) {
    return [x = static_cast<const T*>(job.x), y = static_cast<T*>(job.y), n = job.n, formula] {
      std::transform(x, x + n, y, formula);
    };
  }
};

template <class T>
constexpr T inverse_root_pi = std::numbers::inv_sqrtpi_v<T>;
template <class T>
constexpr T root_two = std::numbers::sqrt2_v<T>;

template <class T>
T sigmoid(T x) {
  return 1 / (1 + std::exp(-x));
}
template <class T>
T sigmoid_slope(T x) {
  const T s = sigmoid(x);
  return s * (1 - s);
}
template <class T>
T tanh_slope(T x) {
  const T t = std::tanh(x);
  return 1 - (t * t);
}
template <class T>
T erf_slope(T x) {
  return 2 * inverse_root_pi<T> * std::exp(-x * x);
}
template <class T>
T normal_cdf(T z) {
  return T{0.5} * (1 + std::erf(z * (root_two<T> / 2)));
}
template <class T>
T normal_density(T z) {
  return inverse_root_pi<T> / root_two<T> * std::exp(-T{0.5} * z * z);
}

// The functions that engines lack, with their derivatives: the textbook forms, with constants worked out once.
template <class T>
Call prepare_in(const Job& job) {
  Call call = prepare_formula<Libm<T>>(job);
  const auto offer = [&](std::string_view function, auto value, auto slope) {
    if (job.activation == function && job.form == Form::forward) {
      call = Libm<T>::over(job, value);
    } else if (job.activation == function && job.form == Form::backward) {
      call = [job, slope] {
        const auto* first = static_cast<const T*>(job.x);
        std::transform(first, first + job.n, static_cast<const T*>(job.dy), static_cast<T*>(job.y),
                       [slope](T x, T dy) { return dy * slope(x); });
      };
    }
  };
  const T a = job.argument<T>(0);
  const T b = job.argument<T>(1);
  const T c = job.argument<T>(2);
  const T per_a = 1 / a;
  const T per_b = 1 / b;

  offer("expm1", [](T x) { return std::expm1(x); }, [](T x) { return std::exp(x); });
  offer("erf", [](T x) { return std::erf(x); }, [](T x) { return erf_slope(x); });
  offer("erfc", [](T x) { return std::erfc(x); }, [](T x) { return -erf_slope(x); });
  offer("logistic", [=](T x) { return sigmoid(a * x); }, [=](T x) { return a * sigmoid_slope(a * x); });
  offer(
      "smooth_heaviside", [=](T x) { return sigmoid(2 * a * x); },
      [=](T x) { return 2 * a * sigmoid_slope(2 * a * x); });
  offer("scaled_tanh", [=](T x) { return a * std::tanh(b * x); }, [=](T x) { return a * b * tanh_slope(b * x); });

  const auto growth = [=, odds = (a - b) / b](T x) { return a / (1 + (odds * std::exp(-c * x))); };
  offer("logistic_growth", growth, [=](T x) {
    const T p = growth(x);
    return c * p * (1 - (p * per_a));
  });
  offer(
      "generalized_logistic", [=](T x) { return std::pow(sigmoid(x), a); },
      [=](T x) {
        const T s = sigmoid(x);
        return a * std::pow(s, a) * (1 - s);
      });
  offer(
      "algebraic_sigmoid", [=](T x) { return x / std::pow(1 + std::pow(std::abs(x), a), per_a); },
      [=](T x) { return std::pow(1 + std::pow(std::abs(x), a), -1 - per_a); });

  constexpr T linear = 2 * inverse_root_pi<T>;
  constexpr T cubic = linear * 2 * static_cast<T>(0.044715);
  const auto inside = [](T x) { return x * (linear + (cubic * x * x)); };
  offer(
      "erf_tanh", [=](T x) { return std::tanh(inside(x)); },
      [=](T x) { return (linear + (3 * cubic * x * x)) * tanh_slope(inside(x)); });

  const auto z = [=](T x) { return (x - a) * per_b; };
  offer("normal_cdf", [=](T x) { return normal_cdf(z(x)); }, [=](T x) { return normal_density(z(x)) * per_b; });
  offer(
      "gelu_normal", [=](T x) { return x * normal_cdf(z(x)); },
      [=](T x) { return normal_cdf(z(x)) + (x * normal_density(z(x)) * per_b); });
  const auto bell = [=](T x) { return T{0.5} * per_a * erf_slope(x * per_a); };
  offer("gaussian_delta", bell, [=](T x) { return -2 * per_a * per_a * x * bell(x); });

  const T floor = std::pow(a, 2 * b);
  offer(
      "smooth_sign_root", [=](T x) { return x / std::pow(std::pow(x * x, b) + floor, per_b / 2); },
      [=](T x) { return floor * std::pow(std::pow(x * x, b) + floor, -1 - (per_b / 2)); });
  offer(
      "smooth_sign_exp", [=](T x) { return x / std::sqrt((x * x) + (a * std::exp(-x))); },
      [=](T x) {
        const T g = a * std::exp(-x);
        const T square = (x * x) + g;
        return g * (1 + (x / 2)) / (square * std::sqrt(square));
      });
  offer(
      "smooth_sign_cosh", [=](T x) { return x / std::sqrt((x * x) + (a / (std::exp(x) + std::exp(-x)))); },
      [=](T x) {
        const T rising = std::exp(x);
        const T falling = std::exp(-x);
        const T per_sum = 1 / (rising + falling);
        const T square = (x * x) + (a * per_sum);
        return a * per_sum * (1 + (x / 2 * (rising - falling) * per_sum)) / (square * std::sqrt(square));
      });
  const auto smooth_abs = [=](T x) { return std::log(std::exp(a * x) + std::exp(-a * x)) * per_a; };
  offer("smooth_abs", smooth_abs, [=](T x) { return std::tanh(a * x); });
  offer(
      "smooth_sign_logsumexp", [=](T x) { return x / smooth_abs(x); },
      [=](T x) {
        const T size = smooth_abs(x);
        return (size - (x * std::tanh(a * x))) / (size * size);
      });
  return call;
}

Call prepare(const Job& job) {
  if (job.type == Type::f64) {
    return prepare_in<double>(job);
  }
  return job.type == Type::f32 ? prepare_in<float>(job) : Call();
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
