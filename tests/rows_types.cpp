// The softmax family in f16, bf16, f64 and mixed types, against the reference.
#include "tests/support/typed_rows.hpp"

namespace ogee::test {
namespace {

// Around every length at which a row takes another way.
constexpr std::size_t lengths[] = {1, 2, 7, 16, 17, 32, 33, 64, 77, 257, 2048, 2049, 4096, 4099, 4160};

// 16-bit results have one bound. For f32 and f64 it depends on the function.
double bound(const Format& format, double f32_ulps, double f64_ulps) {
  return format.size == 2 ? 0.51 : format.size == 4 ? f32_ulps : f64_ulps;  // NOLINT(readability-avoid-nested-*)
}

// The fast tier may be 2e-5 further off in 16 bits, and is the standard one in f64.
double slack(const Format& format, ogee_accuracy tier) {
  return tier == OGEE_FAST && format.size == 2 ? std::ldexp(2e-5, format.digits) : 0;
}

// Stretched in f64 to reach its own underflow and far maxima, and shrunk in f16 to leave most rows finite.
Doubles hard_values(const Format& format, std::size_t rows, axis along) {
  const Floats x =
      side_by_side(hard_rows(rows, along.length, static_cast<unsigned>(along.length + along.inner)), along);
  return refined(x, format.size == 8 ? 4.1 : format.type == OGEE_F16 ? 0.06 : 1);  // NOLINT(readability-avoid-nested-*)
}

std::size_t rows_for(std::size_t length) { return 3000 / length + 2; }

// The exact results of a call, in the order of its output. Each has a size below which its ULP stops shrinking.
template <class Real>
struct Expected {
  using Row = std::vector<Real>;
  exact::ExactOf<Real> values;
  Doubles least;

  // of_row(x, dy, index) gives a row's results, and least_of(x, dy, i) their sizes.
  Expected(axis along, const Row& x, const Row& dy, const auto& of_row, const auto& least_of) {
    const std::size_t rows = x.size() / along.length;
    for (std::size_t index = 0; index < rows; ++index) {
      const auto at = [&](std::size_t length, std::size_t i) {
        return (index / along.inner * length + i) * along.inner + index % along.inner;
      };
      const auto row = [&](const Row& array) {
        Row one(array.size() / rows);
        for (std::size_t i = 0; i < one.size(); ++i) {
          one[i] = array[at(one.size(), i)];
        }
        return one;
      };
      const Row row_x = row(x);
      const Row row_dy = row(dy);
      const exact::ExactOf<Real> results = of_row(row_x, row_dy, index);
      values.resize(rows * results.size());
      least.resize(values.size());
      for (std::size_t i = 0; i < results.size(); ++i) {
        values[at(results.size(), i)] = results[i];
        least[at(results.size(), i)] = std::abs(least_of(row_x, row_dy, i));
      }
    }
  }

  Expected(axis along, const Row& x, const Row& dy, const auto& of_row)
      : Expected(along, x, dy, of_row, [](const Row&, const Row&, std::size_t) { return 0.0; }) {}

  [[nodiscard]] double worst(const Format& format, const Doubles& y) const {
    double ulps = 0;
    for (std::size_t i = 0; i < y.size(); ++i) {
      ulps = std::max(ulps, format.ulps(y[i], values[i], least[i]));
    }
    return ulps;
  }
};

enum Function { softmax_f, log_softmax_f, logsumexp_f, softmax_b, log_softmax_b, logsumexp_b };

// The operands of one of the six plain functions, and what it must give.
template <class Real>
struct Case {
  using Row = std::vector<Real>;
  Function function;
  Format output;
  axis along;
  std::size_t rows;
  Array x;
  Array dy;
  Expected<Real> expected;

  Case(Function f, const Format& input, const Format& to, axis shape, std::size_t count)
      : function(f),
        output(to),
        along(shape),
        rows(count),
        x(input, saved(input)),
        dy(input, refined(normal(dy_size(), 1))),
        expected(reference()) {}

  [[nodiscard]] Array blank() const { return {output, Doubles(expected.values.size(), 7)}; }

  void check(const Doubles& y, ogee_accuracy tier) const {
    constexpr double f32_ulps[] = {6, 6, 6, 3, 7, 7};
    constexpr double f64_ulps[] = {4, 4, 4, 3, 5, 5};
    CAPTURE(function);
    CAPTURE(along.length);
    CAPTURE(along.inner);
    // The fast tier's bound on a logarithm is absolute, but its kernels do better than that.
    CHECK(expected.worst(output, y) <= bound(output, f32_ulps[function], f64_ulps[function]) + slack(output, tier));
  }

 private:
  [[nodiscard]] std::size_t dy_size() const {
    return function < softmax_b ? 0 : rows * (function == logsumexp_b ? 1 : along.length);
  }

  [[nodiscard]] Doubles saved(const Format& input) const {
    Doubles values = hard_values(input, rows, along);
    if (function == softmax_b) {
      softmax(values, values, along);
    } else if (function == log_softmax_b) {
      log_softmax(values, values, along);
    }
    return values;
  }

  [[nodiscard]] Expected<Real> reference() const {
    const auto of_row = [&](const Row& a, const Row& d, std::size_t /*index*/) -> exact::ExactOf<Real> {
      switch (function) {
        case softmax_f:
          return exact::softmax<Real>(a);
        case log_softmax_f:
          return exact::log_softmax<Real>(a);
        case logsumexp_f:
          return {exact::logsumexp<Real>(a)};
        case softmax_b:
          return exact::softmax_backward<Real>(a, d);
        case log_softmax_b:
          return exact::log_softmax_backward<Real>(a, d);
        default:
          return exact::logsumexp_backward<Real>(a, d[0]);
      }
    };
    // Long double cannot judge a deeper cancellation of doubles.
    const double depth = output.size == 8 ? 0x1p-8 : 0x1p-20;
    const auto least_of = [&](const Row& a, const Row& d, std::size_t i) -> double {
      switch (function) {
        case logsumexp_f:
          return std::ranges::max(a);
        case softmax_b:
          return depth * a[i] * d[i];
        case log_softmax_b:
          return d[i];
        case logsumexp_b:
          return 2.0 * std::numeric_limits<Real>::min() * d[0];
        default:
          return 0;
      }
    };
    return {along, x.values<Real>(), dy.values<Real>(), of_row, least_of};
  }
};

constexpr Function functions[] = {softmax_f, log_softmax_f, logsumexp_f, softmax_b, log_softmax_b, logsumexp_b};

template <class T>
void call(Function function, std::span<const T> x, std::span<const T> dy, std::span<T> y, axis along,
          ogee_accuracy tier) {
  switch (function) {
    case softmax_f:
      return softmax(x, y, along, tier);
    case log_softmax_f:
      return log_softmax(x, y, along, tier);
    case logsumexp_f:
      return logsumexp(x, y, along, tier);
    case softmax_b:
      return softmax_backward(x, dy, y, along, tier);
    case log_softmax_b:
      return log_softmax_backward(x, dy, y, along, tier);
    default:
      return logsumexp_backward(x, dy, y, along, tier);
  }
}

template <class T>
void check_direct(const Case<RealOf<T>>& c) {
  const std::span<const T> x = c.x.template as<T>();
  const std::span<const T> dy = c.dy.template as<T>();
  const Array y = c.blank();
  const Array other = c.blank();
  const std::span<T> again = other.as<T>();
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    call<T>(c.function, x, dy, y.as<T>(), c.along, tier);
    const Doubles results = y.values();
    c.check(results, tier);
    // The same bits in place, and for the last rows by themselves.
    if (again.size() == x.size()) {
      std::ranges::copy(x, again.begin());
    }
    call<T>(c.function, again.size() == x.size() ? again : x, dy, again, c.along, tier);
    const auto last = [&](auto array) { return array.last(array.size() / c.rows * c.along.inner); };
    call<T>(c.function, last(x), last(dy), last(again), c.along, tier);
    CHECK(same_values(other.values(), results));
  });
}

TEST_CASE_TEMPLATE("rows and axes keep their bounds", T, f16, bf16, double) {
  for (const Function function : functions) {
    for (const std::size_t length : lengths) {
      check_direct<T>({function, format_of<T>, format_of<T>, length, rows_for(length)});
    }
    for (const axis along : {axis{1, 5}, axis{7, 3}, axis{10, 53}, axis{131, 37}, axis{64, 96}, axis{1400, 3}}) {
      check_direct<T>({function, format_of<T>, format_of<T>, along, 2 * along.inner});
    }
  }
}

// The rows lie 3 elements apart, and what is between them must survive.
template <class Real>
void check_general(Function function, const Format& input, const Format& output, std::size_t length) {
  constexpr const char* names[] = {"softmax", "log_softmax", "logsumexp"};
  constexpr ogee_direction directions[] = {
      OGEE_FORWARD, OGEE_FORWARD, OGEE_FORWARD, OGEE_BACKWARD_FROM_OUTPUT, OGEE_BACKWARD_FROM_OUTPUT, OGEE_BACKWARD};
  const Case<Real> c(function, input, output, length, length < 100 ? 35 : 2);
  const auto spaced = [&](const Doubles& values) {
    Doubles apart;
    for (std::size_t i = 0; i < values.size(); ++i) {
      apart.insert(apart.end(), i != 0 && i % (values.size() / c.rows) == 0 ? 3 : 0, 7);
      apart.push_back(values[i]);
    }
    return apart;
  };
  const Array x(input, spaced(c.x.values()));
  const Array dy(input, spaced(c.dy.values()));
  const Array packed = c.blank();
  const Array y(output, spaced(packed.values()));
  const auto input_if = [&](const Array& array, std::size_t stride) {
    return function < softmax_b ? ogee_input{} : ogee_input{array.data(), stride};
  };
  const ogee_request request{
      names[function % 3], input.type, output.type, directions[function], OGEE_STANDARD, nullptr, 0};
  const ogee_operands tight{
      c.rows, length, {c.x.data(), 0}, {}, input_if(c.dy, 0), nullptr, nullptr, {packed.data(), 0}, {}, 0, 0};
  ogee_operands apart = tight;
  apart.x = {x.data(), length + 3};
  apart.dy = input_if(dy, (function == logsumexp_b ? 1 : length) + 3);
  apart.y = {y.data(), (function == logsumexp_f ? 1 : length) + 3};
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    if (tier == OGEE_STANDARD) {
      REQUIRE(ogee_apply(&request, &tight, nullptr) == OGEE_OK);
      REQUIRE(ogee_apply(&request, &apart, nullptr) == OGEE_OK);
      c.check(packed.values(), tier);
      CHECK(same_values(y.values(), spaced(packed.values())));
    }
  });
}

TEST_CASE("the general entry point takes rows in every pair of types") {
  for (const Format& input : formats) {
    for (const Format& output : formats) {
      CAPTURE(input.type);
      CAPTURE(output.type);
      const auto check = input.size == 8 || output.size == 8 ? check_general<double> : check_general<float>;
      for (const Function function : functions) {
        for (const std::size_t length : {5, 77, 4101}) {
          check(function, input, output, length);
        }
      }
    }
  }
}

TEST_CASE_TEMPLATE("long rows lose nothing in their sums", T, f16, bf16, double) {
  constexpr Format format = format_of<T>;
  constexpr std::size_t length = std::size_t{1} << 17;
  for (const float sigma : {0.0F, 2.0F}) {
    Doubles values = refined(normal(length, 1), sigma);
    values[5] += 0.3;
    const Array x(format, values);
    const Array y(format, values);
    const Expected<RealOf<T>> expected(length, x.values<RealOf<T>>(), {},
                                       [](const auto& row, const auto&...) { return exact::softmax<RealOf<T>>(row); });
    for_each_backend_and_tier([&](ogee_accuracy tier) {
      if (tier == OGEE_STANDARD) {
        softmax(x.as<T>(), y.as<T>(), length);
        CHECK(expected.worst(format, y.values()) <= bound(format, 6, 4));
      }
    });
  }
}

TEST_CASE("a log-softmax of 65,536 f16 zeros is -11.09") {
  for_each_backend_and_tier([](ogee_accuracy tier) {
    const Array x(format_of<f16>, Doubles(65536));
    log_softmax(x.as<f16>(), x.as<f16>(), 65536, tier);
    CHECK(x.values() == Doubles(65536, -11.09375));
  });
}

TEST_CASE("f64 rows keep the winner's tiny logarithm, subnormal results and huge logits") {
  for (const std::size_t length : {2, 77}) {
    for (const auto& [top, rest] : {std::pair{0.0, -40.0},
                                    {1e-30, -700.0},
                                    {0.1, -740.3},
                                    {2047.9, 1340.1},
                                    {-2049.1, -2790.0},
                                    {1e17, 1e17 - 16},
                                    {1.7e308, -1.7e308},
                                    {HUGE_VAL, 1.0}}) {
      Doubles x(length, rest);
      x[1] = top;
      Doubles y(length);
      for_each_backend_and_tier([&](ogee_accuracy tier) {
        softmax(x, y, length, tier);
        CHECK(formats[OGEE_F64].ulps(y[0], exact::softmax<double>(x)[0]) <= 4);
        log_softmax(x, y, length, tier);
        CHECK(formats[OGEE_F64].ulps(y[1], exact::log_softmax<double>(x)[1]) <= 4);
      });
    }
  }
}

TEST_CASE("a NaN with any payload survives the way to bf16") {
  for (const std::size_t length : {3, 4200}) {
    const Floats x(length, std::bit_cast<float>(0x7fffffffU));
    const Array y(format_of<bf16>, Doubles(length));
    const ogee_request request{"softmax", OGEE_F32, OGEE_BF16, OGEE_FORWARD, OGEE_STANDARD, nullptr, 0};
    const ogee_operands operands{1, length, {x.data(), 0}, {}, {}, nullptr, nullptr, {y.data(), 0}, {}, 0, 0};
    for_each_backend_and_tier([&](ogee_accuracy /*tier*/) {
      REQUIRE(ogee_apply(&request, &operands, nullptr) == OGEE_OK);
      CHECK(same_values(y.values(), Doubles(length, NAN)));
    });
  }
}

// `mix` picks the mask's type, if any, and whether there are slopes, sinks and a causal limit.
template <class T, class Real = RealOf<T>>
void check_attention(std::size_t keys, unsigned mix) {
  constexpr Format format = format_of<T>;
  const std::vector<Real> slopes{Real(0.3), 1, Real(0.0625)};
  const std::vector<Real> sinks{1.5, -INFINITY, 700};
  const std::size_t queries = keys > 200 ? 2 : 23;
  const Array x(format, hard_values(format, 3 * queries, keys));
  Doubles hidden = refined(normal(queries * keys, 2));
  std::ranges::replace_if(hidden, [](double value) { return value > 1; }, -HUGE_VAL);
  const Format mask_formats[] = {format_of<Real>, format_of<Real>, format_of<f16>, format_of<bf16>};
  const Array mask(mask_formats[mix % 4], mix % 4 == 0 ? Doubles() : hidden);
  const std::vector<Real> mask_values = mask.values<Real>();
  const bool extras = mix >= 4;
  const basic_attention<Real> options{.scale = Real(0.0883883),
                                      .mask = mix % 4 == 1 ? mask.as<Real>() : std::span<Real>(),
                                      .mask_f16 = mix % 4 == 2 ? mask.as<std::uint16_t>() : std::span<std::uint16_t>(),
                                      .slopes = std::span(slopes).first(extras ? 3 : 0),
                                      .sinks = std::span(sinks).first(extras ? 3 : 0),
                                      .causal_limit = extras ? keys / 2 + 1 : 0,
                                      .mask_bf16 = mix % 4 == 3 ? mask.as<bf16>() : std::span<bf16>()};
  const Expected<Real> expected(
      keys, x.values<Real>(), {}, [&](const auto& row, const auto& /*dy*/, std::size_t index) {
        const std::size_t query = index % queries;
        const auto mask_row =
            mask_values.empty() ? std::span(mask_values) : std::span(mask_values).subspan(query * keys, keys);
        return exact::attention_softmax<Real>(row, options.scale, mask_row, extras ? slopes[index / queries] : 1,
                                              extras ? sinks[index / queries] : -INFINITY,
                                              extras ? options.causal_limit + query : keys);
      });
  for_each_backend_and_tier([&](ogee_accuracy tier) {
    if (format.type != OGEE_F32 || tier == OGEE_STANDARD) {
      const Array y(format, x.values());
      attention_softmax(y.as<T>(), y.as<T>(), queries, keys, options, tier);
      CHECK(expected.worst(format, y.values()) <= bound(format, 6, 4) + slack(format, tier));
    }
  });
}

TEST_CASE_TEMPLATE("attention keeps its bound with every type of mask", T, float, f16, bf16, double) {
  for (const std::size_t keys : {1, 10, 77, 128, 4099}) {
    for (unsigned mix = 0; mix < 8; ++mix) {
      CAPTURE(keys);
      CAPTURE(mix);
      check_attention<T>(keys, mix);
    }
  }
}

TEST_CASE_TEMPLATE("the streaming step and cross-entropy keep their bounds", T, f16, bf16, double) {
  using Real = RealOf<T>;
  using Exact = exact::ExactOf<Real>;
  constexpr Format format = format_of<T>;
  constexpr Format side = format_of<Real>;
  constexpr auto scale = Real(0.3);
  for (const std::size_t cols : lengths) {
    CAPTURE(cols);
    const std::size_t rows = rows_for(cols);
    const Array x(format, hard_values(format, rows, cols));
    const std::vector<Real> values = x.values<Real>();
    std::vector<Real> maxima(rows);
    std::vector<std::int64_t> classes(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      const auto one = std::span(values).subspan(row * cols, cols);
      maxima[row] = std::ranges::max(one) + Real(0.7) * static_cast<Real>(row % 5) - Real(0.7);
      classes[row] = row % 2 == 0 ? std::ranges::max_element(one) - one.begin() : static_cast<std::int64_t>(row % cols);
    }
    const auto expect = [&](const auto& f) {
      return Expected<Real>(cols, values, {},
                            [&](const auto& row, const auto& /*dy*/, std::size_t i) { return f(row, i); });
    };
    const auto step = [&](const auto& row, std::size_t i) { return exact::softmax_step<Real>(row, maxima[i]); };
    const auto terms = expect(step);
    const auto sums = expect([&](const auto& row, std::size_t i) { return Exact{exact::sum_of<Real>(step(row, i))}; });
    const auto losses =
        expect([&](const auto& row, std::size_t i) { return Exact{exact::cross_entropy<Real>(row, classes[i])}; });
    const auto gradient = expect(
        [&](const auto& row, std::size_t i) { return exact::cross_entropy_gradient<Real>(row, classes[i], scale); });
    const Array y(format, x.values());
    const Array each(side, Doubles(rows));
    for_each_backend_and_tier([&](ogee_accuracy tier) {
      softmax_step(x.as<T>(), maxima, y.as<T>(), each.as<Real>(), tier);
      CHECK(terms.worst(format, y.values()) <= bound(format, 6, 4) + slack(format, tier));
      CHECK(sums.worst(side, each.values()) <=
            (tier == OGEE_FAST && format.size == 2 ? 2e-5 * 0x1p24 : bound(side, 9, 4)));
      cross_entropy(x.as<T>(), classes, each.as<Real>(), y.as<T>(), scale, tier);
      CHECK(losses.worst(side, each.values()) <= bound(side, 6, 4));
      CHECK(gradient.worst(format, y.values()) <= bound(format, 7, 5));
    });
  }
}

TEST_CASE_TEMPLATE("typed row calls refuse what the f32 ones do, and sum empty rows", T, f16, bf16, double) {
  const Array memory(format_of<T>, Doubles(12, 7));
  const std::span<T> all = memory.as<T>();
  CHECK_THROWS_AS(softmax(all.first(8), all.subspan(4), 4), error);
  CHECK_THROWS_AS(softmax(all, all, 4, strict), error);
  CHECK_THROWS_AS(logsumexp(all, all.last(3), 4), error);
  CHECK_THROWS_AS(attention_softmax(all, all, 3, 4, {.scale = NAN}), error);
  CHECK(memory.values() == Doubles(12, 7));
  constexpr auto empty = std::tuple(&ogee_logsumexp_f64, &ogee_logsumexp_f16, &ogee_logsumexp_bf16);
  CHECK(std::get<format_of<T>.type - 1>(empty)(nullptr, detail::data(all), 12, 0, OGEE_STANDARD) == OGEE_OK);
  CHECK(memory.values() == Doubles(12, -HUGE_VAL));
}

}  // namespace
}  // namespace ogee::test
