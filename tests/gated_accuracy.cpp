// The gated functions and their gradients against the reference, over the whole domain.
// With doctest's -s option, the messages give the worst errors.
#include <doctest/doctest.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <random>
#include <sstream>

#include "tests/support/direct.hpp"
#include "tests/support/flush.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"

namespace ogee::test {
namespace {

using direct::Arguments;
using reference::gated::times;

enum Result { product, gate_gradient, up_gradient };
constexpr const char* result_names[] = {"y", "d_gate", "d_up"};
constexpr double ulps_allowed = 4.5;

double ulp_of(double exact) { return std::ldexp(1.0, std::clamp(std::ilogb(exact), -126, 127) - 23); }

// An exact result, as a function's value times the other factors.
struct Exact {
  double function;
  double others;
  bool near_root = false;

  [[nodiscard]] double value() const { return times(function, others); }

  // The error as a share of what the tier allows.
  [[nodiscard]] double share(float y, ogee_accuracy tier, bool flushing) const {
    const double exact = value();
    if (std::isnan(exact) || std::isnan(y) || std::isinf(exact)) {
      return y == exact || (std::isnan(y) && std::isnan(exact)) ? 0 : HUGE_VAL;
    }
    if (exact == 0 && (std::isinf(function) || std::isinf(others))) {
      return y == 0 ? 0 : HUGE_VAL;
    }
    const double rounded = ulps_allowed * ulp_of(exact) + (flushing ? 2 * FLT_MIN : 0);
    const double fast = tier == OGEE_FAST ? 1e-5 * std::max(1.0, std::abs(function)) : 0;
    const double absolute = std::max(fast, near_root ? 0x1p-24 : 0) * std::abs(others);
    // An infinity stands for everything from 2^128 up.
    const double found = std::isinf(y) ? std::copysign(std::max(0x1p128, std::abs(exact)), y) : y;
    return std::abs(found - exact) / std::max(rounded, absolute);
  }
};

class Trial {
 public:
  Trial(const direct::Gated& function, Arguments arguments) : function_(function), arguments_(std::move(arguments)) {}

  void add(float gate, float up, float dy) {
    const auto [activation, factor] = function_.exact(gate, up, arguments_);
    // Within 0.25 of a root of the slope, at the usual parameters.
    const double reach = arguments_.empty() ? 0.25 : 0.25 * function_.usual[0] / arguments_[0];
    const bool near_root = function_.exact(gate - reach, up, arguments_).activation.slope < 0 &&
                           function_.exact(std::min(gate + reach, 0.0), up, arguments_).activation.slope > 0;
    gate_.push_back(gate);
    up_.push_back(up);
    dy_.push_back(dy);
    exact_[product].push_back({activation.value, factor.value});
    exact_[gate_gradient].push_back({activation.slope, times(dy, factor.value), near_root});
    exact_[up_gradient].push_back({activation.value, times(dy, factor.slope)});
  }

  // Factors that are ordinary, or of any size, or that put the products just below a power of two, where a
  // relative error is worth the most ULPs.
  void add_samples(std::size_t count, bool normal_only = false) {
    std::mt19937 random(1);
    std::normal_distribution<float> ordinary(0, 3);
    const auto factor = [&](std::size_t kind, double partner) {
      const int exponent = kind % 2 == 0 ? 0 : static_cast<int>(random() % 250) - 124;
      const float plain = std::ldexp(ordinary(random), exponent);
      if (kind % 4 < 2 || !std::isnormal(partner)) {
        return plain;
      }
      const double mantissa = std::scalbn(partner, -std::ilogb(partner));
      return static_cast<float>(std::ldexp((2 - 1e-5 * std::abs(ordinary(random))) / mantissa, exponent));
    };
    std::uniform_real_distribution<float> tail(-230, 0);
    for (const float sample : samples(count)) {
      const float gate = random() % 8 == 0 ? tail(random) / (random() % 2 == 0 ? 1.0F : 10.0F) : sample;
      const auto [value, slope] = function_.exact(gate, 0, arguments_).activation;
      const float up = factor(random(), value);
      const float dy = factor(random(), random() % 2 == 0 ? value : slope * up);
      if (!normal_only || (std::isnormal(gate) && std::isnormal(up) && std::isnormal(dy))) {
        add(gate, up, dy);
      }
    }
  }

  void check(std::uint64_t flush = 0) const {
    const std::size_t n = gate_.size();
    std::vector<float> found[] = {std::vector<float>(n), std::vector<float>(n), std::vector<float>(n)};
    for_each_backend_and_tier([&](ogee_accuracy tier) {
      run_flushing(flush, [&] {
        REQUIRE(function_.forward(gate_.data(), up_.data(), found[product].data(), n, arguments_, tier) == OGEE_OK);
        REQUIRE(function_.backward(gate_.data(), up_.data(), dy_.data(), found[gate_gradient].data(),
                                   found[up_gradient].data(), n, arguments_, tier) == OGEE_OK);
      });
      for (const Result result : {product, gate_gradient, up_gradient}) {
        check_result(result, found[result], tier, flush != 0);
      }
    });
  }

 private:
  void check_result(Result result, const std::vector<float>& found, ogee_accuracy tier, bool flushing) const {
    double worst = 0;
    std::size_t at = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (const double share = exact_[result][i].share(found[i], tier, flushing); !(share <= worst)) {
        worst = std::isnan(share) ? HUGE_VAL : share;
        at = i;
      }
    }
    std::ostringstream report;
    report.precision(9);
    report << function_.name << ' ' << result_names[result] << ' ' << ogee_active_isa()
           << (tier == OGEE_FAST ? " fast: " : " standard: ") << worst << " of the bound at gate " << gate_[at]
           << ", up " << up_[at] << ", dy " << dy_[at] << ": " << found[at] << " for " << exact_[result][at].value();
    CHECK_MESSAGE(worst <= 1, report.str());
  }

  const direct::Gated& function_;
  Arguments arguments_;
  std::vector<float> gate_;
  std::vector<float> up_;
  std::vector<float> dy_;
  std::vector<Exact> exact_[3];
};

TEST_CASE("gated functions keep their bounds on samples") {
  for (const direct::Gated& function : direct::gated) {
    Trial trial(function, function.usual);
    trial.add_samples(400'000);
    trial.check();
  }
}

TEST_CASE("gated functions take special values to their limits") {
  const std::vector<float> factors{0, -0.0F, 1, -1, 7, -7.5F, 1e-42F, 1e30F, -FLT_MAX, HUGE_VALF, -HUGE_VALF, NAN};
  for (const direct::Gated& function : direct::gated) {
    Trial trial(function, function.usual);
    std::vector<float> gates = special_values();
    gates.insert(gates.end(), {7, -14, -18, -110, -150, -190, -800});
    for (const float gate : gates) {
      for (const float up : factors) {
        for (const float dy : factors) {
          trial.add(gate, up, dy);
        }
      }
    }
    trial.check();
  }
}

TEST_CASE("the clamped form keeps its bounds at other parameters") {
  const auto function = std::ranges::find(direct::gated, "swiglu_clamped", &direct::Gated::name);
  for (const float alpha : {1e-40F, 1e-30F, 0.01F, 1.0F, 37.3F, 1e30F, FLT_MAX}) {
    for (const float limit : {1e-30F, 0.5F, 10.0F, FLT_MAX}) {
      INFO("alpha ", alpha, ", limit ", limit);
      Trial trial(*function, {alpha, limit});
      trial.add_samples(20'000);
      trial.check();
    }
  }
}

TEST_CASE("gated functions are right for a caller that flushes subnormals") {
  for (const direct::Gated& function : direct::gated) {
    Trial trial(function, function.usual);
    trial.add_samples(50'000, true);
    trial.check(flush_both);
  }
}

TEST_CASE("the reference's slopes are the derivatives of its values") {
  constexpr double step = 1e-6;
  for (const direct::Gated& function : direct::gated) {
    for (int k = -40; k < 40; ++k) {
      const double x = 0.23 * k + 0.11;
      const auto at = [&](double shift) { return function.exact(x + shift, x + shift, function.usual); };
      const double activation_rise = at(step).activation.value - at(-step).activation.value;
      const double factor_rise = at(step).factor.value - at(-step).factor.value;
      CHECK(std::abs(activation_rise / (2 * step) - at(0).activation.slope) <= 1e-5 * std::abs(at(0).activation.slope));
      CHECK(std::abs(factor_rise / (2 * step) - at(0).factor.slope) < 1e-8);
    }
  }
}

}  // namespace
}  // namespace ogee::test
