// Random calls of the general entry point. One that succeeds has the bits of a plain run and changes nothing but its
// outputs. One that is refused gets the right cause and changes nothing at all. A trial's number is its seed.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <span>

#include "tests/support/guarded.hpp"
#include "tests/support/random_call.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/threads.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::test {
namespace {

using Bytes = std::vector<std::byte>;

// Values to draw inputs from. The first half are ordinary, and one in eight of the rest is any bits or special.
catalogue::Array make_pool(ogee_type type) {
  constexpr std::size_t size = 8192;
  Random random(type);
  const std::vector<float> special = special_values();
  catalogue::Array pool(type, size);
  for (std::size_t i = 0; i < size; ++i) {
    pool.set(i, static_cast<double>(random.below(1'000'001)) / 1e5 - 5);
    if (i >= size / 2 && random.one_in(8)) {
      random.one_in(2) ? pool.set_bits(i, random.bits()) : pool.set(i, special[random.below(special.size())]);
    }
  }
  return pool;
}

void fill(std::span<std::byte> bytes, ogee_type type, bool ordinary, Random& random) {
  static const std::array pools{make_pool(OGEE_F32), make_pool(OGEE_F64), make_pool(OGEE_F16), make_pool(OGEE_BF16)};
  const catalogue::View pool = pools.at(type);
  const std::size_t usable = ordinary ? pool.size() / 2 : pool.size();
  while (!bytes.empty()) {
    const std::size_t first = random.below(usable);
    const catalogue::View piece = pool.part(first, usable - first);
    const std::size_t count = std::min(piece.bytes(), bytes.size());
    std::memcpy(bytes.data(), piece.data(), count);
    bytes = bytes.subspan(count);
  }
}

// Filled memory for a call. Its first or last byte lies against a guard page, as near as alignment allows.
std::span<std::byte> memory_for(const Call& call, Random& random) {
  static const Guarded guarded(std::size_t{1} << 25U);
  const std::span all = std::as_writable_bytes(guarded.all());
  const std::size_t bytes = (call.bytes() + sizeof(double) - 1) / sizeof(double) * sizeof(double);
  REQUIRE(bytes <= all.size());
  const std::span memory = random.one_in(2) ? all.first(bytes) : all.last(bytes);
  fill(memory, call.input_type, random.one_in(2), random);
  if (const Place& slopes = call.places[Call::slopes]; slopes.rows != 0) {
    fill(memory.subspan(slopes.start, slopes.row_bytes()), call.input_type, true, random);
  }
  return memory;
}

void copy_rows(const Place& from, const std::byte* source, const Place& to, std::byte* target) {
  for (std::size_t row = 0; row < from.rows; ++row) {
    std::copy_n(source + from.row_start(row), from.row_bytes(), target + to.row_start(row));
  }
}

// What the memory must hold after the call.
Bytes outcome_of(const Call& call, std::span<const std::byte> memory) {
  const Call plain = call.plain();
  Bytes arrays(plain.bytes());
  for (std::size_t k = Call::x; k < Call::operand_count; ++k) {
    copy_rows(call.places[k], memory.data(), plain.places[k], arrays.data());
  }
  const ogee_request request = plain.request();
  const ogee_operands operands = plain.operands(arrays.data());
  REQUIRE(ogee_apply(&request, &operands, nullptr) == OGEE_OK);
  Bytes outcome(memory.begin(), memory.end());
  for (const std::size_t k : {Call::y, Call::d_up}) {
    copy_rows(plain.places[k], arrays.data(), call.places[k], outcome.data());
  }
  return outcome;
}

// Which NaN comes out is not promised: where two meet, that follows the compiler's order of the operands.
void accept_any_nan(const Call& call, const Place& y, std::span<const std::byte> memory, Bytes& expected) {
  for (std::size_t i = 0; i < y.rows * y.cols; ++i) {
    const std::size_t at = y.row_start(i / y.cols) + i % y.cols * y.size;
    const auto is_nan = [&](const std::byte* bytes) { return std::isnan(View(call.output_type, bytes + at, 1)[0]); };
    if (is_nan(memory.data()) && is_nan(expected.data())) {
      std::memcpy(&expected[at], &memory[at], y.size);
    }
  }
}

void check_memory(std::span<const std::byte> memory, const Bytes& expected) {
  if (!memory.empty() && std::memcmp(memory.data(), expected.data(), memory.size()) != 0) {
    const auto [got, wanted] = std::ranges::mismatch(memory, expected);
    FAIL_CHECK("byte ", got - memory.begin(), " is ", std::to_integer<int>(*got), ", not ",
               std::to_integer<int>(*wanted));
  }
}

// What is passed to the library.
struct Arguments {
  ogee_request request;
  ogee_operands operands;
  ogee_parallel_for parallel;

  [[nodiscard]] ogee_status submit(Random& random) const {
    const ogee_parallel_for* const threads = parallel.threads == 0 && random.one_in(2) ? nullptr : &parallel;
    if (random.one_in(2)) {
      return ogee_apply(&request, &operands, threads);
    }
    ogee_plan plan;
    const ogee_status status = ogee_resolve(&request, &plan);
    return status == OGEE_OK ? ogee_run(&plan, &operands, threads) : status;
  }
};

template <class Enum>
Enum any_past(Enum last, Random& random) {
  return static_cast<Enum>(random.among({last + 1U, 0x100U, 0x8000'0000U, ~0U}));
}

// Each of these spoils a sound call in one way, and gives the status that it has earned.

ogee_status spoil_request(ogee_request& request, const Call& call, Random& random) {
  static constexpr std::array<double, 5> ones{1, 1, 1, 1, 1};
  switch (random.below(6)) {
    case 0:
      request.function = random.among<const char*>({nullptr, "", "gel", "gelu_", "RELU"});
      return request.function == nullptr ? OGEE_NULL_POINTER : OGEE_UNKNOWN_FUNCTION;
    case 1:
      (random.one_in(2) ? request.input_type : request.output_type) = any_past(OGEE_BF16, random);
      return OGEE_UNKNOWN_TYPE;
    case 2:
      request.direction = any_past(OGEE_BACKWARD_FROM_OUTPUT, random);
      return OGEE_UNKNOWN_DIRECTION;
    case 3:
      request.accuracy = any_past(OGEE_STRICT, random);
      return OGEE_UNKNOWN_ACCURACY;
    case 4:
      if (!call.parameters.empty()) {
        request.parameters = nullptr;
        return OGEE_NULL_POINTER;
      }
      [[fallthrough]];
    default:
      request.parameters = ones.data();
      request.parameter_count = random.among<std::size_t>({call.function->parameter_count + 1, SIZE_MAX});
      return OGEE_PARAMETER_COUNT;
  }
}

template <class Rows>
ogee_status spoil_rows(Rows& rows, const Place& place, std::byte* memory, Random& random) {
  if (place.rows == 0) {
    rows.data = memory;
    return OGEE_UNUSED_OPERAND;
  }
  if (place.cols > 1 && random.one_in(3)) {
    rows.stride = 1 + random.below(place.cols - 1);
    return OGEE_BAD_STRIDE;
  }
  if (place.rows > 1 && random.one_in(2)) {
    rows.stride =
        random.among<std::size_t>({SIZE_MAX, SIZE_MAX / 2 + 1, PTRDIFF_MAX / place.size / (place.rows - 1) + 1});
    return OGEE_SIZE_OVERFLOW;
  }
  rows.data = nullptr;
  return OGEE_NULL_POINTER;
}

ogee_status spoil_slopes(ogee_operands& operands, const Call& call, std::byte* memory, Random& random) {
  const Place& slopes = call.places[Call::slopes];
  if (slopes.rows == 0) {
    operands.slopes = memory;
    return OGEE_UNUSED_OPERAND;
  }
  catalogue::Array bad(call.input_type, 1);
  bad.set(0, random.among({HUGE_VAL, -HUGE_VAL, std::nan("")}));
  std::memcpy(memory + slopes.start + random.below(slopes.cols) * slopes.size, bad.data(), slopes.size);
  return OGEE_BAD_PARAMETER;
}

ogee_status spoil(Arguments& arguments, const Call& call, std::byte* memory, Random& random) {
  ogee_operands& operands = arguments.operands;
  // With no elements, the operands are not examined.
  switch (call.rows * call.cols == 0 ? SIZE_MAX : random.below(12)) {
    case Call::y:
      return spoil_rows(operands.y, call.places[Call::y], memory, random);
    case Call::d_up:
      return spoil_rows(operands.d_up, call.places[Call::d_up], memory, random);
    case Call::x:
      return spoil_rows(operands.x, call.places[Call::x], memory, random);
    case Call::up:
      return spoil_rows(operands.up, call.places[Call::up], memory, random);
    case Call::dy:
      return spoil_rows(operands.dy, call.places[Call::dy], memory, random);
    case Call::slopes:
      return spoil_slopes(operands, call, memory, random);
    case Call::operand_count:
      // With an even number of columns, the second of these wraps the count of elements round to a small one.
      operands.rows = random.among({SIZE_MAX, SIZE_MAX / 2 + 1 + call.rows});
      return OGEE_SIZE_OVERFLOW;
    case Call::operand_count + 1:
      arguments.parallel = {nullptr, nullptr, 2};
      return OGEE_NULL_POINTER;
    default:
      return spoil_request(arguments.request, call, random);
  }
}

struct Tally {
  std::map<ogee_status, std::size_t> statuses;
  std::size_t shared = 0;  // calls that used threads
};

void run_trial(std::size_t number, std::size_t most_elements, Tally& tally) {
  Random random(number);
  const std::vector<std::string> backends = catalogue::backends();
  catalogue::use_backend(backends[random.below(backends.size())]);
  const Call call(random, most_elements);
  const std::span memory = memory_for(call, random);
  std::size_t tasks = 0;
  const auto threads = random.among<std::size_t>({0, 1, 2, 3, 4, 7, 64, SIZE_MAX});
  Arguments arguments{call.request(), call.operands(memory.data()), {run_on_threads, &tasks, threads}};
  INFO("trial ", number, " on ", std::string(ogee_active_isa()), ", ", threads, " threads: ", call.describe());

  std::vector<ogee_status> causes = call.faults();
  if (causes.empty() && random.one_in(4)) {
    causes.push_back(spoil(arguments, call, memory.data(), random));
  }
  Bytes expected = causes.empty() ? outcome_of(call, memory) : Bytes(memory.begin(), memory.end());
  const ogee_status status = arguments.submit(random);
  if (causes.empty()) {
    CHECK(status == OGEE_OK);
    CHECK((tasks != 1 && tasks <= threads));
  } else {
    CHECK_MESSAGE(std::ranges::count(causes, status) == 1, "got status ", status, " in place of ", causes.front());
    CHECK(tasks == 0);
  }
  if (status == OGEE_OK) {
    accept_any_nan(call, call.places[Call::y], memory, expected);
    if (call.function->form == OGEE_FORM_GATED && call.direction == OGEE_BACKWARD) {
      accept_any_nan(call, call.places[Call::d_up], memory, expected);
    }
  }
  check_memory(memory, expected);
  ++tally.statuses[status];
  tally.shared += tasks != 0 ? 1 : 0;
}

TEST_CASE("small calls, sound and unsound") {
  Tally tally;
  const std::size_t trials = thinned(40'000);
  for (std::size_t number = 0; number < trials; ++number) {
    run_trial(number, std::array<std::size_t, 4>{12, 150, 1000, 5000}[number % 4], tally);
  }
  CHECK(tally.statuses[OGEE_OK] > trials / 4);
  for (const ogee_status status :
       {OGEE_NULL_POINTER, OGEE_OVERLAP, OGEE_SIZE_OVERFLOW, OGEE_BAD_PARAMETER, OGEE_UNKNOWN_ACCURACY,
        OGEE_UNSUPPORTED, OGEE_BAD_STRIDE, OGEE_UNKNOWN_FUNCTION, OGEE_UNKNOWN_TYPE, OGEE_UNKNOWN_DIRECTION,
        OGEE_PARAMETER_COUNT, OGEE_UNUSED_OPERAND}) {
    CHECK_MESSAGE(tally.statuses[status] > 0, "no trial met status ", status);
  }
}

TEST_CASE("calls that are large enough for threads") {
  Tally tally;
  const std::size_t trials = std::max<std::size_t>(thinned(640), 80);
  for (std::size_t number = 0; number < trials; ++number) {
    run_trial(1'000'000'000 + number, 200'000, tally);
  }
  CHECK(tally.shared > trials / 10);
}

}  // namespace
}  // namespace ogee::test
