#include "tools/catalogue/catalogue.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace ogee::catalogue {
namespace {

template <class Range, class Name>
[[noreturn]] void refuse_name(const std::string& complaint, const Range& choices, Name name_of) {
  std::string message = complaint + "; choose from:";
  for (const auto& choice : choices) {
    message.append(" ").append(name_of(choice));
  }
  throw std::invalid_argument(message);
}

// Free of branches, as a sweep hashes every input.
float varied_dy(float x) {
  std::uint32_t hash = (std::bit_cast<std::uint32_t>(x) + 1) * 0x9E37'79B1U;
  hash ^= hash >> 15U;
  const std::uint32_t near_1 = (hash & 0x87FF'FFFFU) + 0x3B80'0000U;
  const std::uint32_t finite = 0 - static_cast<std::uint32_t>((hash & 0x7F80'0000U) != 0x7F80'0000U);
  const std::uint32_t any_size = finite & (0 - static_cast<std::uint32_t>((hash & 0x30U) == 0));
  return std::bit_cast<float>((hash & any_size) | (near_1 & ~any_size));
}

}  // namespace

std::vector<float> Pass::dy_at(std::span<const float> x) const {
  std::vector<float> values(backward ? x.size() : 0, dy.value_or(0));
  if (backward && !dy) {
    std::ranges::transform(x, values.begin(), [](float value) { return varied_dy(value); });
  }
  return values;
}

Arguments Function::usual() const {
  Arguments arguments{};
  std::ranges::transform(parameters, arguments.begin(), [](const Parameter& p) { return p.usual; });
  return arguments;
}

void Function::run(const float* x, float* y, std::size_t n, const Arguments& arguments, ogee_accuracy tier,
                   const Pass& pass) const {
  const ogee_status status = pass.backward ? call_backward(x, pass.dy_at({x, n}).data(), y, n, arguments, tier)
                                           : call(x, y, n, arguments, tier);
  if (status != OGEE_OK) {
    throw std::invalid_argument(std::string(name) + ": " + ogee_status_message(status));
  }
}

std::span<const Function> functions() {
#define OGEE_DESCRIBE(name, rule, usual) Parameter{#name, Rule::rule, static_cast<float>(usual)},
#define OGEE_UNPACK(name, rule, usual) const float name = arguments[next++];
#define OGEE_FUNCTION(name, ...)                                                                                  \
  {#name,                                                                                                         \
   OGEE_FORMULA(__VA_ARGS__),                                                                                     \
   {OGEE_PARAMETERS(OGEE_DESCRIBE, __VA_ARGS__)},                                                                 \
   [](const float* x, float* y, std::size_t n, [[maybe_unused]] const Arguments& arguments, ogee_accuracy tier) { \
     [[maybe_unused]] std::size_t next = 0;                                                                       \
     OGEE_PARAMETERS(OGEE_UNPACK, __VA_ARGS__)                                                                    \
     return ogee_##name##_f32(x, y, n, OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier);                         \
   },                                                                                                             \
   [](const float* x, const float* dy, float* dx, std::size_t n, [[maybe_unused]] const Arguments& arguments,     \
      ogee_accuracy tier) {                                                                                       \
     [[maybe_unused]] std::size_t next = 0;                                                                       \
     OGEE_PARAMETERS(OGEE_UNPACK, __VA_ARGS__)                                                                    \
     return ogee_##name##_backward_f32(x, dy, dx, n, OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier);           \
   }},
  static const std::vector<Function> table{
#include "ogee/functions.def"
  };
#undef OGEE_FUNCTION
#undef OGEE_UNPACK
#undef OGEE_DESCRIBE
  return table;
}

const Function& find_function(std::string_view name) {
  for (const Function& function : functions()) {
    if (function.name == name) {
      return function;
    }
  }
  refuse_name("unknown function '" + std::string(name) + "'", functions(), [](const Function& f) { return f.name; });
}

std::string_view tier_name(ogee_accuracy tier) {
  constexpr std::array<std::string_view, 3> names{"standard", "fast", "strict"};
  return names.at(tier);
}

ogee_accuracy find_tier(std::string_view name) {
  for (const ogee_accuracy tier : tiers) {
    if (tier_name(tier) == name) {
      return tier;
    }
  }
  refuse_name("unknown tier '" + std::string(name) + "'", tiers, tier_name);
}

std::vector<std::string> backends() {
  std::vector<std::string> names;
  while (const char* name = ogee_supported_isa(names.size())) {
    names.emplace_back(name);
  }
  return names;
}

void use_backend(const std::string& name) {
  if (const ogee_status status = ogee_set_isa(name.c_str()); status != OGEE_OK) {
    const std::string cause =
        status == OGEE_UNKNOWN_ISA ? "unknown back end '" : "this processor cannot run back end '";
    refuse_name(cause + name + "'", backends(), [](const std::string& backend) { return backend; });
  }
}

}  // namespace ogee::catalogue
