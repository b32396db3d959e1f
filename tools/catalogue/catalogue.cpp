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

// Free of branches, as a sweep hashes every input.
template <class Bits>
void vary_dy(View x, void* dy) {
  const Format& format = format_of(x.type());
  const auto infinity = static_cast<Bits>(format.infinity_bits());
  const auto sixteen_binades = static_cast<Bits>(format.sign_bit() | ((std::uint64_t{8} << format.digits) - 1));
  const auto least_near_1 = static_cast<Bits>(format.encode(0x1p-8));
  for (std::size_t i = 0; i < x.size(); ++i) {
    const std::uint64_t pattern{load<Bits>(x.data(), i)};
    std::uint32_t hash = (static_cast<std::uint32_t>(pattern ^ (pattern >> 32U)) + 1) * 0x9E37'79B1U;
    hash ^= hash >> 15U;
    const std::uint32_t more = hash * 0x85EB'CA6BU;
    const auto any = static_cast<Bits>(((std::uint64_t{hash} << 32U) | more) >> (64 - (8 * sizeof(Bits))));
    const auto near_1 = static_cast<Bits>((any & sixteen_binades) + least_near_1);
    const auto finite = static_cast<Bits>(0 - static_cast<Bits>((any & infinity) != infinity));
    const auto any_size = static_cast<Bits>(finite & (0 - static_cast<Bits>((hash & 0x30U) == 0)));
    store(dy, i, static_cast<Bits>((any & any_size) | (near_1 & ~any_size)));
  }
}

void write_dy(const Pass& pass, View x, void* dy) {
  visit_width(x.type(), [&]<class Bits>(Bits) {
    if (!pass.dy) {
      vary_dy<Bits>(x, dy);
      return;
    }
    const auto pattern = static_cast<Bits>(format_of(x.type()).encode(*pass.dy));
    for (std::size_t i = 0; i < x.size(); ++i) {
      store(dy, i, pattern);
    }
  });
}

}  // namespace

Array Pass::dy_for(View x) const {
  Array values(x.type(), backward ? x.size() : 0);
  write_dy(*this, x.part(0, values.size()), values.data());
  return values;
}

std::vector<float> Pass::dy_at(std::span<const float> x) const {
  std::vector<float> values(backward ? x.size() : 0);
  write_dy(*this, x.first(values.size()), values.data());
  return values;
}

Arguments Function::usual() const {
  Arguments arguments{};
  std::ranges::transform(parameters, arguments.begin(), [](const Parameter& p) { return static_cast<float>(p.usual); });
  return arguments;
}

std::span<const Function> functions() {
#define OGEE_DESCRIBE(name, rule, usual) Parameter{#name, Rule::rule, usual},
#define OGEE_FUNCTION(name, ...) {#name, OGEE_FORMULA(__VA_ARGS__), {OGEE_PARAMETERS(OGEE_DESCRIBE, __VA_ARGS__)}},
  static const std::vector<Function> table{
#include "ogee/functions.def"
  };
#undef OGEE_FUNCTION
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
  for (const ogee_accuracy tier : all_tiers) {
    if (tier_name(tier) == name) {
      return tier;
    }
  }
  refuse_name("unknown tier '" + std::string(name) + "'", all_tiers, tier_name);
}

ogee_type find_type(std::string_view name) {
  for (const ogee_type type : types) {
    if (format_of(type).name == name) {
      return type;
    }
  }
  refuse_name("unknown type '" + std::string(name) + "'", formats, [](const Format& format) { return format.name; });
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
