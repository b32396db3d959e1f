#include "tools/catalogue/catalogue.hpp"

#include <algorithm>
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

}  // namespace

Arguments Function::usual() const {
  Arguments arguments{};
  std::ranges::transform(parameters, arguments.begin(), [](const Parameter& p) { return p.usual; });
  return arguments;
}

void Function::run(const float* x, float* y, std::size_t n, const Arguments& arguments, ogee_accuracy tier) const {
  if (const ogee_status status = call(x, y, n, arguments, tier); status != OGEE_OK) {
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
