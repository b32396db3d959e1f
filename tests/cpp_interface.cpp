// The C++ interface gives what the C one does, and throws where that returns a status.
#include <doctest/doctest.h>

#include <array>
#include <cmath>

#include "ogee/ogee.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/subjects.hpp"

namespace ogee::test {
namespace {

template <class Call>
ogee_status thrown_by(Call call) {
  try {
    call();
  } catch (const ogee::error& refusal) {
    CHECK(std::string_view(refusal.what()).ends_with(ogee_status_message(refusal.status())));
    return refusal.status();
  }
  return OGEE_OK;
}

using Wrapper = void (*)(std::span<const float> x, std::span<float> y);

void check_wrappers(const char* name, const catalogue::Pass& pass, Wrapper unasked, Wrapper fast) {
  const catalogue::Function& function = catalogue::find_function(name);
  INFO(describe(function, function.usual()));
  const std::vector<float> x = samples(1'000);
  std::vector<float> y(x.size());
  unasked(x, y);
  CHECK(same_bits(y, Subject{&function, function.usual(), OGEE_STANDARD, pass}.run(x)));
  fast(x, y);
  CHECK(same_bits(y, Subject{&function, function.usual(), OGEE_FAST, pass}.run(x)));
  CHECK(thrown_by([&] { unasked(x, std::span(y).subspan(1)); }) == OGEE_LENGTH_MISMATCH);
}

// Call takes an input, an output and perhaps a tier.
template <class Call>
void check_wrapper(const char* name, Call /*call*/, const catalogue::Pass& pass = {}) {
  check_wrappers(name, pass, [](auto x, auto y) { Call()(x, y); }, [](auto x, auto y) { Call()(x, y, ogee::fast); });
}

TEST_CASE("each function matches its C entry point, standard unless asked") {
#define OGEE_USUAL(name, rule, usual) , static_cast<float>(usual)
#define OGEE_FUNCTION(name, ...)                                                        \
  check_wrapper(#name, [](std::span<const float> x, std::span<float> y, auto... tier) { \
    ogee::name(x, y OGEE_PARAMETERS(OGEE_USUAL, __VA_ARGS__), tier...);                 \
  });
#include "ogee/functions.def"
#undef OGEE_FUNCTION
}

TEST_CASE("so does each backward form") {
#define OGEE_FUNCTION(name, ...)                                                                            \
  check_wrapper(                                                                                            \
      #name,                                                                                                \
      [](std::span<const float> x, std::span<float> dx, auto... tier) {                                     \
        ogee::name##_backward(x, passes[1].dy_at(x), dx OGEE_PARAMETERS(OGEE_USUAL, __VA_ARGS__), tier...); \
      },                                                                                                    \
      passes[1]);
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_USUAL
  std::array<float, 2> two{};
  CHECK(thrown_by([&] { ogee::gelu_backward(two, std::span(two).first(1), two); }) == OGEE_LENGTH_MISMATCH);
  CHECK(thrown_by([&] { ogee::tanh_backward_from_output(two, std::span(two).first(1), two); }) == OGEE_LENGTH_MISMATCH);
}

TEST_CASE("any contiguous range will do, in place too") {
  const float plain[] = {-1, 2, 7};
  std::array<float, 3> fixed{};
  ogee::relu6(plain, fixed);
  CHECK(fixed == std::array<float, 3>{0, 2, 6});
  ogee::clamp(fixed, fixed, 1, 3);
  CHECK(fixed == std::array<float, 3>{1, 2, 3});
  std::vector<float> empty;
  CHECK_NOTHROW(ogee::gelu(empty, empty));
}

TEST_CASE("prelu infers the outer size") {
  const std::vector<float> x{-1, -2, -4, 8};
  const std::array slopes{0.5F, 2.0F};
  std::vector<float> y(4);
  ogee::prelu(x, slopes, y);
  CHECK(y == std::vector<float>{-0.5, -4, -2, 8});
  ogee::prelu(x, slopes, y, 2);
  CHECK(y == std::vector<float>{-0.5, -1, -8, 8});
  std::vector<float> dslopes(2);
  ogee::prelu_backward(x, slopes, std::array{1.0F, 2.0F, 3.0F, 4.0F}, y, dslopes);
  CHECK(y == std::vector<float>{0.5, 4, 1.5, 4});
  CHECK(dslopes == std::vector<float>{-13, -4});
  CHECK(thrown_by([&] { ogee::prelu_backward(x, slopes, x, y, {}); }) == OGEE_LENGTH_MISMATCH);
  CHECK(thrown_by([&] { ogee::prelu(x, slopes, y, 3); }) == OGEE_LENGTH_MISMATCH);
  CHECK(thrown_by([&] { ogee::prelu(x, slopes, y, 0); }) == OGEE_LENGTH_MISMATCH);
  CHECK(thrown_by([&] { ogee::prelu(x, {}, y); }) == OGEE_LENGTH_MISMATCH);
}

TEST_CASE("a refusal throws and writes nothing") {
  std::vector<float> y{-5};
  CHECK(thrown_by([&] { ogee::elu(y, y, NAN); }) == OGEE_BAD_PARAMETER);
  CHECK(thrown_by([&] { ogee::gelu(y, y, ogee::accuracy{3}); }) == OGEE_UNKNOWN_ACCURACY);
  CHECK(y.front() == -5);
}

TEST_CASE("choosing a back end") {
  ogee::set_isa("scalar");
  CHECK(thrown_by([] { ogee::set_isa("mmx"); }) == OGEE_UNKNOWN_ISA);
  CHECK(std::string(ogee::active_isa()) == "scalar");
}

}  // namespace
}  // namespace ogee::test
