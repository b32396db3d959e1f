#include "tools/report/json.hpp"

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

namespace ogee::report {

using Json = nlohmann::ordered_json;

// NOLINTBEGIN(misc-use-anonymous-namespace): the library looks for these in the namespace of their types

// These spellings are the ones that JavaScript's Number and Python's float both read.
static void to_json(Json& json, const Real& real) {
  if (std::isfinite(real.value)) {
    json = real.value;
  } else if (std::isnan(real.value)) {
    json = "NaN";
  } else {
    json = real.value > 0 ? "Infinity" : "-Infinity";
  }
}

static void from_json(const Json& json, Real& real) {
  if (json == "NaN") {
    real.value = NAN;
  } else if (json == "Infinity" || json == "-Infinity") {
    real.value = json == "Infinity" ? HUGE_VAL : -HUGE_VAL;
  } else {
    json.get_to(real.value);
  }
}

// The library's own macro, in 3.11.2, does not serve ordered_json.
#define OGEE_WRITTEN(Type, ...)                                              \
  static void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {  \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__)) \
  }
#define OGEE_STORED(Type, ...)                                                 \
  OGEE_WRITTEN(Type, __VA_ARGS__)                                              \
  static void from_json(const Json& nlohmann_json_j, Type& nlohmann_json_t) {  \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__)) \
  }

OGEE_STORED(Machine, cpu, cores, system, compiler, backend)
OGEE_STORED(Rival, name, version, strict)
OGEE_STORED(Curve, from, to, value, slope, limits)
OGEE_STORED(Function, name, formula, parameters, core, curve, bins)
OGEE_STORED(Worst, value, input)
OGEE_STORED(Error, swept, inputs, ulps, share, profile)
OGEE_STORED(Time, size, ns, noise)
OGEE_STORED(Kernel, function, type, backend, library, tier, error, times)
OGEE_STORED(Copy, type, backend, times)
OGEE_STORED(Report, ogee, date, machine, summary_size, rivals, functions, kernels, copies)

OGEE_WRITTEN(Table, title, head, rows)
OGEE_WRITTEN(View, backend, type, summary, functions)
OGEE_WRITTEN(Tables, machine, overview, notes, views)

// NOLINTEND(misc-use-anonymous-namespace)

namespace {

// The system may give names that are not UTF-8.
std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void require(bool holds, std::string_view otherwise) {
  if (!holds) {
    throw std::runtime_error(fmt::format("it is damaged: {}", otherwise));
  }
}

void check_version(const Json& json) {
  if (!json.is_object() || !json.contains("format") || json["format"] != std::string(format_name)) {
    throw std::runtime_error("it is JSON, but not an ogee report");
  }
  const Json& version = json.at("version");
  require(version.is_number_unsigned() && version > 0, "its version is not a whole number from 1");
  if (version > format_version) {
    throw std::runtime_error(fmt::format("it has format version {}, and this ogee reads up to {}; use a later ogee",
                                         version.dump(), format_version));
  }
}

void check_times(const std::vector<Time>& times, const std::string& place) {
  std::uint64_t previous = 0;
  for (const Time& time : times) {
    require(time.size > previous && time.size <= std::numeric_limits<std::int64_t>::max(),
            place + " has sizes that are not positive and rising");
    require(time.ns > 0 && time.noise >= 0, place + " has a time that is not above 0, or a negative noise");
    previous = time.size;
  }
}

// What the types alone do not ensure.
void check_sense(const Report& report) {
  require(!report.kernels.empty(), "it has no kernels");
  std::map<std::string_view, const Function*> functions;
  for (const Function& function : report.functions) {
    const std::string place = fmt::format("/functions/{}", functions.size());
    require(functions.emplace(function.name, &function).second, place + " repeats a name");
    require(function.curve.value.size() == function.curve.slope.size(), place + " has unequal values and slopes");
  }
  std::set<decltype(Kernel().key())> keys;
  for (const Kernel& kernel : report.kernels) {
    const std::string place = fmt::format("/kernels/{}", keys.size());
    const Error& error = kernel.error;
    require(keys.insert(kernel.key()).second, place + " repeats an earlier one");
    require(functions.contains(kernel.function), place + " names a function that is not listed");
    require(error.inputs == 0 || error.ulps.value.value >= 0, place + " has an error that is negative or NaN");
    require(error.profile.empty() || error.profile.size() + 1 == functions[kernel.function]->bins.size(),
            place + " has a profile that does not fit its function's bins");
    check_times(kernel.times, place);
    require(kernel.time_at(report.summary_size) != nullptr, place + " has no time at the summary's size");
  }
  for (const Copy& copy : report.copies) {
    check_times(copy.times, "a copy");
  }
}

// Without the library's tag, such as [json.exception.parse_error.101].
std::string_view cause(const Json::exception& error) {
  const std::string_view what = error.what();
  return what.substr(what.find(' ') + 1, 200);
}

}  // namespace

std::string format_json(const Report& report) {
  Json json{{"format", format_name}, {"version", format_version}};
  json.update(Json(report));
  return dump(json) + '\n';
}

std::string format_json(const Report& report, const Tables& tables) {
  return dump({{"report", report}, {"tables", tables}});
}

Report parse_json(std::string_view text) try {
  const Json json = Json::parse(text);
  check_version(json);
  auto report = json.get<Report>();
  check_sense(report);
  return report;
} catch (const Json::parse_error& error) {
  throw std::runtime_error(fmt::format("it is cut short, or is not JSON: {}", cause(error)));
} catch (const Json::exception& error) {
  throw std::runtime_error(fmt::format("it is damaged: {}", cause(error)));
}

}  // namespace ogee::report
