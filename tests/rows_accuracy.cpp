// Softmax, log-softmax, logsumexp and their backward kernels against the reference, along rows and along an axis.
#include <cstdlib>
#include <functional>
#include <numeric>

#include "tests/support/flush.hpp"
#include "tests/support/rows.hpp"

namespace ogee::test {
namespace {

void for_each_shape(const std::function<void(const Floats&, axis, ogee_accuracy)>& test) {
  for (const std::size_t length : row_lengths) {
    for (const std::size_t inner : {1, 3, 53}) {
      CAPTURE(length);
      CAPTURE(inner);
      const std::size_t rows = (inner == 1 ? 20000 : 4000) / length / inner * inner + inner;
      const Floats x = side_by_side(hard_rows(rows, length, static_cast<unsigned>(length + inner)), {length, inner});
      for_each_backend_and_tier([&](ogee_accuracy tier) { test(x, {length, inner}, tier); });
    }
  }
}

// share(index, row) is a row's error as a share of its bound.
template <class Share>
void check_rows(const char* function, const Floats& x, axis along, const Share& share) {
  double worst = 0;
  for (std::size_t row = 0; row < x.size() / along.length; ++row) {
    worst = std::max(worst, share(row, row_of(x, along, row)));
  }
  INFO(std::string(function));
  CHECK(worst <= 1);
}

void check_forward(const Floats& x, axis along, ogee_accuracy tier) {
  Floats y(x.size());
  softmax(x, y, along, tier);
  CHECK(std::ranges::none_of(y, [](float p) { return p < 0 || p > 1; }));
  check_rows("softmax", x, along, [&](std::size_t row, const Floats& values) {
    return for_probabilities(tier).share(row_of(y, along, row), exact::softmax(values));
  });
  log_softmax(x, y, along, tier);
  CHECK(std::ranges::none_of(y, [](float log_p) { return log_p > 0; }));
  check_rows("log_softmax", x, along, [&](std::size_t row, const Floats& values) {
    return for_logs(tier).share(row_of(y, along, row), exact::log_softmax(values), least_log(tier));
  });
  y.resize(x.size() / along.length);
  logsumexp(x, y, along, tier);
  check_rows("logsumexp", x, along, [&](std::size_t row, const Floats& values) {
    const double size = tier == OGEE_FAST ? 1 : std::abs(std::ranges::max(values));
    return for_logs(tier).share(y[row], exact::logsumexp(values), std::isfinite(size) ? size : 0);
  });
}

Floats of_row(RowForward f, const Floats& x, ogee_accuracy tier) {
  Floats y(f == RowForward{logsumexp} ? 1 : x.size());
  f(x, y, x.size(), tier);
  return y;
}

bool all_nan(const Floats& y) {
  return std::ranges::all_of(y, [](float value) { return std::isnan(value); });
}

TEST_CASE("the row reference gives known values") {
  // From a 50-digit evaluation.
  const Floats x{1, 2, 3};
  CHECK(exact::logsumexp(x) == doctest::Approx(3.4076059644443803).epsilon(1e-15));
  CHECK(exact::softmax(x)[0] == doctest::Approx(0.090030573170380458).epsilon(1e-15));
  CHECK(exact::log_softmax(Floats{0, -50})[0] / -1.9287498479639178e-22 == doctest::Approx(1).epsilon(1e-15));
}

TEST_CASE("the forward row kernels keep their bounds") { for_each_shape(check_forward); }

TEST_CASE("the backward row kernels keep their bounds") {
  for_each_shape([](const Floats& x, axis along, ogee_accuracy tier) {
    const Floats dy = normal(x.size(), 1);
    Floats y(x.size());
    Floats dx(x.size());
    // Where the result cancels, its ULP are those of size(y, dy).
    const auto check = [&](const char* function, auto reference, Allowance allowance, auto size) {
      check_rows(function, y, along, [&](std::size_t row, const Floats& saved) {
        const Floats d = row_of(dy, along, row);
        const exact::Exact expected = reference(saved, d);
        const Floats got = row_of(dx, along, row);
        double worst = 0;
        for (std::size_t i = 0; i < along.length; ++i) {
          worst = std::max(worst, allowance.share(got[i], expected[i], std::abs(size(saved[i], d[i]))));
        }
        return worst;
      });
    };
    softmax(x, y, along);
    softmax_backward(y, dy, dx, along, tier);
    check("softmax_backward", exact::softmax_backward<>, {3}, [](double p, double d) { return 0x1p-20 * p * d; });
    log_softmax(x, y, along);
    log_softmax_backward(y, dy, dx, along, tier);
    check("log_softmax_backward", exact::log_softmax_backward<>, {7}, [](double /*log_p*/, double d) { return d; });
    logsumexp_backward(x, std::span(dy).first(x.size() / along.length), dx, along, tier);
    check_rows("logsumexp_backward", x, along, [&](std::size_t row, const Floats& values) {
      return for_probabilities(tier, 1).share(row_of(dx, along, row), exact::logsumexp_backward(values, dy[row]),
                                              2.0 * FLT_MIN * std::abs(dy[row]));
    });
  });
}

TEST_CASE("a row of 2^22 values sums to 1") {
  for (const float sigma : {0.0F, 2.0F}) {
    Floats x = normal(std::size_t{1} << 22, 1);
    std::ranges::transform(x, x.begin(), [&](float value) { return 0.3F + sigma * value; });
    const exact::Exact expected = exact::softmax(x);
    const double log_sum = exact::logsumexp(x);
    for_each_backend_and_tier([&](ogee_accuracy tier) {
      const Floats y = of_row(softmax, x, tier);
      CHECK(std::abs(std::accumulate(y.begin(), y.end(), 0.0) - 1) < 2e-7);
      CHECK(for_probabilities(tier).share(y, expected) <= 1);
      CHECK(for_logs(tier).share(of_row(logsumexp, x, tier)[0], log_sum) <= 1);
    });
  }
}

TEST_CASE("more winners than a float counts are all counted") {
  const Floats x((std::size_t{1} << 24) + (1 << 20), 1);
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    CHECK(for_logs(tier).share(of_row(logsumexp, x, tier)[0], 1 + std::log(static_cast<double>(x.size()))) <= 1);
  });
}

TEST_CASE("the winner's log-softmax keeps its tiny value") {
  for_each_backend_and_tier([](ogee_accuracy /*tier*/) {
    for (const std::size_t length : {2, 10, 77, 100000}) {
      for (const float gap : {20.0F, 50.0F, 100.0F, 112.0F, INFINITY}) {
        Floats x(length, -gap);
        x[length / 2] = 0;
        const double tiny = std::log1p(static_cast<double>(length - 1) * std::exp(-static_cast<double>(gap)));
        CHECK(Allowance{6}.share(of_row(log_softmax, x, OGEE_STANDARD)[length / 2], -tiny) <= 1);
        CHECK(Allowance{6}.share(of_row(logsumexp, x, OGEE_STANDARD)[0], tiny) <= 1);
      }
    }
  });
}

TEST_CASE("huge and infinite logits give their limits") {
  for_each_backend_and_tier([](ogee_accuracy tier) {
    const auto gives = [&](const Floats& x, const exact::Exact& p) {
      return for_probabilities(tier).share(of_row(softmax, x, tier), p) <= 1;
    };
    CHECK(gives({3e38F, -3e38F, 3e38F, 0}, {0.5, 0, 0.5, 0}));
    CHECK(gives({-3e38F, -3e38F}, {0.5, 0.5}));
    CHECK(gives({1e9F, 1e9F - 64}, {1, std::exp(-64.0)}));
    CHECK(gives({1, INFINITY, -INFINITY}, {0, 1, 0}));
    CHECK(gives({INFINITY, INFINITY, 3e38F}, {0.5, 0.5, 0}));
    CHECK(of_row(softmax, {5, -INFINITY}, tier)[1] == 0);
    CHECK(of_row(log_softmax, {3e38F, -3e38F, 0}, tier) == Floats{0, -INFINITY, -3e38F});
    CHECK(of_row(log_softmax, {INFINITY, 1}, tier) == Floats{0, -INFINITY});
    CHECK(of_row(logsumexp, {3e38F, 3e38F}, tier)[0] == 3e38F);
    CHECK(of_row(logsumexp, {INFINITY, 1, INFINITY}, tier)[0] == INFINITY);
  });
}

TEST_CASE("rows of -inf, and rows that hold a NaN anywhere") {
  for_each_backend_and_tier([](ogee_accuracy tier) {
    for (const std::size_t length : {1, 10, 16, 93}) {
      const Floats masked(length, -INFINITY);
      CHECK(all_nan(of_row(softmax, masked, tier)));
      CHECK(all_nan(of_row(log_softmax, masked, tier)));
      CHECK(of_row(logsumexp, masked, tier)[0] == -INFINITY);
      for (const float others : {1.0F, -INFINITY, INFINITY}) {
        for (std::size_t at = 0; at < length; ++at) {
          Floats x(length, others);
          x[at] = NAN;
          CHECK((all_nan(of_row(softmax, x, tier)) && all_nan(of_row(log_softmax, x, tier)) &&
                 all_nan(of_row(logsumexp, x, tier))));
        }
      }
    }
  });
}

TEST_CASE("rows stay right when the caller flushes subnormals") {
  for_each_shape([](const Floats& x, axis along, ogee_accuracy tier) {
    Floats p(x.size());
    Floats logs(x.size());
    run_flushing(flush_both, [&] {
      softmax(x, p, along, tier);
      log_softmax(x, logs, along, tier);
    });
    check_rows("flushing", x, along, [&](std::size_t row, const Floats& values) {
      const auto flushed = [&](const Floats& y, exact::Exact expected) {
        for (std::size_t i = 0; i < y.size(); ++i) {
          expected[i] = y[i] == 0 && std::abs(expected[i]) < 1.0001 * FLT_MIN ? 0 : expected[i];
        }
        return expected;
      };
      const Floats row_p = row_of(p, along, row);
      const Floats row_logs = row_of(logs, along, row);
      return std::max(for_probabilities(tier).share(row_p, flushed(row_p, exact::softmax(values))),
                      for_logs(tier).share(row_logs, flushed(row_logs, exact::log_softmax(values)), least_log(tier)));
    });
  });
}

TEST_CASE("rows x cols past 2^31, in 8 GB" * doctest::skip(std::getenv("OGEE_TEST_HUGE") == nullptr)) {
  constexpr std::size_t cols = 1000;
  constexpr std::size_t rows = (std::size_t{1} << 31) / cols + 50;
  const Floats last = normal(cols, 2);
  Floats x(rows * cols);
  std::ranges::copy(last, x.end() - cols);
  softmax(x, x, cols);
  CHECK(same_bits(std::span(x).last(cols), of_row(softmax, last, OGEE_STANDARD)));
  CHECK(Allowance{6}.share(x[x.size() - cols - 1], 1.0 / cols) <= 1);

  // And as one row.
  std::ranges::fill(x, 0.0F);
  x.back() = 20;
  log_softmax(x, x, x.size());
  const double log_sum = std::log(static_cast<double>(x.size() - 1) + std::exp(20.0));
  CHECK(Allowance{6}.share(x.front(), -log_sum) <= 1);
  CHECK(Allowance{6}.share(x.back(), 20 - log_sum) <= 1);
}

}  // namespace
}  // namespace ogee::test
