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

// Wrapper is called with an input, an output and perhaps a tier.
template <class Wrapper>
void check_wrapper(const char* name, Wrapper wrapper) {
  const catalogue::Function& function = catalogue::find_function(name);
  INFO(describe(function, function.usual()));
  const std::vector<float> x = samples(1'000);
  std::vector<float> y(x.size());
  wrapper(x, y);
  CHECK(same_bits(y, Subject{&function, function.usual(), OGEE_STANDARD}.run(x)));
  wrapper(x, y, ogee::fast);
  CHECK(same_bits(y, Subject{&function, function.usual(), OGEE_FAST}.run(x)));
  CHECK(thrown_by([&] { wrapper(x, std::span(y).subspan(1)); }) == OGEE_LENGTH_MISMATCH);
}

TEST_CASE("each function matches its C entry point, standard unless asked") {
#define OGEE_USUAL(name, rule, usual) , static_cast<float>(usual)
#define OGEE_FUNCTION(name, ...)                                                        \
  check_wrapper(#name, [](std::span<const float> x, std::span<float> y, auto... tier) { \
    ogee::name(x, y OGEE_PARAMETERS(OGEE_USUAL, __VA_ARGS__), tier...);                 \
  });
#include "ogee/functions.def"
#undef OGEE_FUNCTION
#undef OGEE_USUAL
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
  CHECK(thrown_by([&] { ogee::prelu(x, slopes, y, 3); }) == OGEE_LENGTH_MISMATCH);
  CHECK(thrown_by([&] { ogee::prelu(x, slopes, y, 0); }) == OGEE_LENGTH_MISMATCH);
  CHECK(thrown_by([&] { ogee::prelu(x, {}, y); }) == OGEE_LENGTH_MISMATCH);
}

TEST_CASE("a refusal throws and writes nothing") {
  std::vector<float> y{-5};
  CHECK(thrown_by([&] { ogee::elu(y, y, NAN); }) == OGEE_BAD_PARAMETER);
  CHECK(thrown_by([&] { ogee::gelu(y, y, ogee::strict); }) == OGEE_UNSUPPORTED);
  CHECK(y.front() == -5);
}

TEST_CASE("choosing a back end") {
  ogee::set_isa("scalar");
  CHECK(thrown_by([] { ogee::set_isa("mmx"); }) == OGEE_UNKNOWN_ISA);
  CHECK(std::string(ogee::active_isa()) == "scalar");
}

}  // namespace
}  // namespace ogee::test
