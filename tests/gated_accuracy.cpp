// The gated functions and their gradients against the reference, over the whole domain of every type.
// With doctest's -s option, the messages give the worst errors.
#include <doctest/doctest.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>
#include <random>
#include <sstream>

#include "tests/support/direct.hpp"
#include "tests/support/flush.hpp"
#include "tests/support/subjects.hpp"
#include "tools/reference/gated.hpp"
#include "tools/reference/precise.hpp"

namespace ogee::test {
namespace {

using catalogue::Array;
using direct::Parameters;
using reference::gated::Terms;
using reference::gated::times;

enum Result { product, gate_gradient, up_gradient };
constexpr const char* result_names[] = {"y", "d_gate", "d_up"};

// An exact result, as a function's value times the other factors.
template <class R>
struct Exact {
  R function;
  R others;
  bool near_root = false;

  [[nodiscard]] R value() const { return times(function, others); }

  // The error as a share of what the bound allows.
  [[nodiscard]] double share(double y, const proof::Bound& bound, bool flushing) const {
    const catalogue::Format& format = catalogue::format_of(bound.type);
    const R exact = value();
    if (std::isnan(exact) || std::isnan(y) || std::isinf(exact)) {
      return y == exact || (std::isnan(y) && std::isnan(exact)) ? 0 : HUGE_VAL;
    }
    if (exact == 0 && (std::isinf(function) || std::isinf(others))) {
      return y == 0 ? 0 : HUGE_VAL;
    }
    const R size = std::clamp<R>(std::abs(exact), format.smallest_normal, format.top_binade());
    const R rounded = ((bound.ulps + 1) * std::scalbn(R(format.epsilon), std::ilogb(size))) +
                      (flushing ? 2 * format.smallest_normal : 0);
    const R fast = bound.tolerance * std::max<R>(1, std::abs(function)) * std::abs(others);
    const R absolute = near_root ? bound.root_tolerance() * std::abs(others) : 0;
    // An infinity stands for everything past the last binade.
    const R found = std::isinf(y) ? std::copysign(std::max(2 * R(format.top_binade()), std::abs(exact)), y) : y;
    return static_cast<double>(std::abs(found - exact) / std::max(rounded + fast, absolute));
  }
};

// R is long double for f64, and there MPFR recomputes any result that seems to use a quarter of its bound.
template <class R>
class Trial {
 public:
  Trial(const direct::Gated& function, ogee_type type, const Parameters& parameters)
      : function_(function), type_(type), format_(catalogue::format_of(type)), parameters_(parameters) {
    // Within 0.25 of the root of the slope, at the usual parameters.
    if (function.name != "glu" && function.name != "reglu") {
      const R scale = parameters[0] == 0 ? 1 : R(function.usual[0]) / parameters[0];
      const auto far = static_cast<double>(std::min<R>(2 * scale, DBL_MAX / 2));
      root_ = {reference::math::root_of_slope<double>(*this, -far, 0), scale / 4};
    }
  }

  [[nodiscard]] R slope(double gate) const { return terms(gate, 0).activation.slope; }

  void add(double gate, double up, double dy) {
    gate_.push_back(format_.round(gate));
    up_.push_back(format_.round(up));
    dy_.push_back(format_.round(dy));
    terms_.push_back(terms(gate_.back(), up_.back()));
  }

  // Factors that are ordinary, or of any size, or that put the products just below a power of two, where a
  // relative error is worth the most ULPs.
  void add_samples(std::size_t count, bool normal_only = false) {
    std::mt19937 random(1);
    std::normal_distribution<double> ordinary(0, 3);
    const int reach = std::ilogb(format_.top_binade()) - 3;
    const auto factor = [&](std::size_t kind, R partner) {
      const int exponent = kind % 2 == 0 ? 0 : std::uniform_int_distribution(-reach, reach)(random);
      if (kind % 4 < 2 || !std::isnormal(partner)) {
        return format_.round(std::ldexp(ordinary(random), exponent));
      }
      const auto mantissa = static_cast<double>(std::scalbn(partner, -std::ilogb(partner)));
      return format_.round(std::ldexp((2 - (1e-5 * std::abs(ordinary(random)))) / mantissa, exponent));
    };
    const auto is_normal = [&](double value) {
      return std::isfinite(value) && std::abs(value) >= format_.smallest_normal;
    };
    // As far out as the largest factors can bring a tail back, and a tenth or a fortieth of that.
    std::uniform_real_distribution<double> tail(-2.2 * reach, 0);
    const Array gates = samples(type_, type_ == OGEE_F32 ? count : count / 8);
    for (std::size_t i = 0; i < gates.size(); ++i) {
      const double gate =
          random() % 6 == 0 ? format_.round(tail(random) / std::array{1, 10, 40}.at(random() % 3)) : gates[i];
      const auto [value, slope] = terms(gate, 0).activation;
      const double up = factor(random(), value);
      const double dy = factor(random(), random() % 2 == 0 ? value : slope * up);
      if (!normal_only || (is_normal(gate) && is_normal(up) && is_normal(dy))) {
        add(gate, up, dy);
      }
    }
  }

  // Also that all back ends give the same strict bits.
  void check(std::uint64_t flush = 0) {
    const std::size_t n = gate_.size();
    const Array gate(type_, gate_);
    const Array up(type_, up_);
    const Array dy(type_, dy_);
    std::array found{Array(type_, n), Array(type_, n), Array(type_, n)};
    std::array<std::optional<decltype(found)>, catalogue::all_tiers.size()> latest;
    const auto check_tier = [&](ogee_accuracy tier) {
      run_flushing(flush, [&] {
        REQUIRE(function_.forward(gate.data(), up.data(), found[product].data(), n, parameters_, tier) == OGEE_OK);
        REQUIRE(function_.backward(gate.data(), up.data(), dy.data(), found[gate_gradient].data(),
                                   found[up_gradient].data(), n, parameters_, tier) == OGEE_OK);
      });
      auto& before = latest.at(tier);
      for (const Result result : {product, gate_gradient, up_gradient}) {
        if (!before || !direct::same_values(found[result], (*before)[result])) {
          CHECK_MESSAGE((!before || tier != OGEE_STRICT || flush != 0), label(result), ": the back ends differ");
          check_result(result, found[result], tier, flush != 0);
        }
      }
      before = found;
    };
    for_each_backend_and_tier(check_tier, catalogue::all_tiers);
  }

 private:
  [[nodiscard]] Terms<R> terms(double gate, double up) const {
    return reference::gated::evaluate<R>(function_.name, parameters_, gate, up);
  }

  [[nodiscard]] Exact<R> exact(Result result, std::size_t i) const {
    const auto& [activation, factor] = terms_[i];
    if (result == gate_gradient) {
      return {activation.slope, times<R>(dy_[i], factor.value), std::abs(gate_[i] - root_.centre) <= root_.radius};
    }
    return {activation.value, result == product ? factor.value : times<R>(dy_[i], factor.slope)};
  }

  [[nodiscard]] std::string label(Result result) const {
    return std::string(function_.name) + ' ' + std::string(format_.name) + ' ' + result_names[result];
  }

  void check_result(Result result, View found, ogee_accuracy tier, bool flushing) {
    const proof::Bound bound = proof::plain_bound(type_, tier);
    double worst = 0;
    std::size_t at = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      double share = exact(result, i).share(found[i], bound, flushing);
      if constexpr (std::is_same_v<R, long double>) {
        if (share > 0.25 && worst <= 1) {
          terms_[i] = reference::evaluate_precisely(function_.name, parameters_, gate_[i], up_[i]).value_or(terms_[i]);
          share = exact(result, i).share(found[i], bound, flushing);
        }
      }
      if (!(share <= worst)) {
        worst = std::isnan(share) ? HUGE_VAL : share;
        at = i;
      }
    }
    std::ostringstream report;
    report.precision(type_ == OGEE_F64 ? 17 : 9);
    report << label(result) << ' ' << ogee_active_isa() << ' ' << catalogue::tier_name(tier) << ": " << worst
           << " of the bound at gate " << gate_[at] << ", up " << up_[at] << ", dy " << dy_[at] << ": " << found[at]
           << " for " << exact(result, at).value();
    CHECK_MESSAGE(worst <= 1, report.str());
  }

  const direct::Gated& function_;
  ogee_type type_;
  catalogue::Format format_;
  Parameters parameters_;
  reference::Interval root_;
  std::vector<double> gate_;
  std::vector<double> up_;
  std::vector<double> dy_;
  std::vector<Terms<R>> terms_;
};

void with_trial(const direct::Gated& function, ogee_type type, const Parameters& parameters, const auto& test) {
  if (type == OGEE_F64) {
    test(Trial<long double>(function, type, parameters), type);
  } else {
    test(Trial<double>(function, type, parameters), type);
  }
}

void for_each_trial(const auto& test) {
  for (const ogee_type type : judged_types()) {
    for (const direct::Gated& function : direct::gated_in(type)) {
      with_trial(function, type, function.usual, test);
    }
  }
}

TEST_CASE("gated functions keep their bounds on samples") {
  for_each_trial([](auto trial, ogee_type) {
    trial.add_samples(400'000);
    trial.check();
  });
}

TEST_CASE("gated functions take special values to their limits") {
  for_each_trial([](auto trial, ogee_type type) {
    const catalogue::Format& format = catalogue::format_of(type);
    const std::array factors{0.0,
                             -0.0,
                             1.0,
                             -1.0,
                             7.0,
                             -7.5,
                             7 * format.smallest(),
                             std::pow(format.largest(), 0.8),
                             -format.largest(),
                             HUGE_VAL,
                             -HUGE_VAL,
                             double{NAN}};
    const Array special = special_values(type);
    std::vector<double> gates(special.size());
    special.view().widen(gates.data());
    gates.insert(gates.end(), {7, -14, -18, -110, -150, -190, -800});
    for (const double gate : gates) {
      for (const double up : factors) {
        for (const double dy : factors) {
          trial.add(gate, up, dy);
        }
      }
    }
    trial.check();
  });
}

TEST_CASE("the clamped form keeps its bounds at other parameters") {
  for (const ogee_type type : judged_types()) {
    const catalogue::Format& format = catalogue::format_of(catalogue::parameter_type(type));
    const double huge = type == OGEE_F64 ? 1e300 : 1e30;
    const auto function = std::ranges::find(direct::gated_in(type), "swiglu_clamped", &direct::Gated::name);
    for (const double alpha : {format.smallest_normal / 100, 1 / huge, 0.01, 1.0, 37.3, huge, format.largest()}) {
      for (const double limit : {1 / huge, 0.5, 10.0, format.largest()}) {
        INFO("alpha ", alpha, ", limit ", limit);
        with_trial(*function, type, {format.round(alpha), format.round(limit)}, [](auto trial, ogee_type) {
          trial.add_samples(20'000);
          trial.check();
        });
      }
    }
  }
}

TEST_CASE("gated functions are right for a caller that flushes subnormals") {
  for_each_trial([](auto trial, ogee_type) {
    trial.add_samples(50'000, true);
    trial.check(flush_both);
  });
}

TEST_CASE("the reference's slopes are the derivatives of its values") {
  constexpr double step = 1e-6;
  for (const direct::Gated& function : direct::gated) {
    for (int k = -40; k < 40; ++k) {
      const double x = 0.23 * k + 0.11;
      const auto at = [&](double shift) {
        return reference::gated::evaluate<double>(function.name, function.usual, x + shift, x + shift);
      };
      const double activation_rise = at(step).activation.value - at(-step).activation.value;
      const double factor_rise = at(step).factor.value - at(-step).factor.value;
      CHECK(std::abs(activation_rise / (2 * step) - at(0).activation.slope) <= 1e-5 * std::abs(at(0).activation.slope));
      CHECK(std::abs(factor_rise / (2 * step) - at(0).factor.slope) < 1e-8);
    }
  }
}

}  // namespace
}  // namespace ogee::test
