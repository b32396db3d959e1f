#include "tools/catalogue/text.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace ogee::catalogue {

double parse_value(const std::string& text, ogee_type type) {
  char* end = nullptr;
  errno = 0;
  const double read = type == OGEE_F32 ? std::strtof(text.c_str(), &end) : std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0') {
    throw std::invalid_argument("'" + text + "' is not a number");
  }
  const bool finite = errno == ERANGE || std::isfinite(read);
  const double value = format_of(type).round(read);
  if (finite && std::isinf(value)) {
    throw std::invalid_argument("'" + text + "' is too large for " + std::string(format_of(type).name));
  }
  return value;
}

std::string format_value(double value, ogee_type type) {
  std::array<char, 32> digits{};
  char* const end = digits.data() + digits.size();
  return {digits.data(), type == OGEE_F64 ? std::to_chars(digits.data(), end, value).ptr
                                          : std::to_chars(digits.data(), end, static_cast<float>(value)).ptr};
}

Task parse_task(const Function& function, ogee_type type, const std::string& parameters, const std::string& dy) {
  Task task(function, type, parse_pass(dy, type));
  if (parameters == "-") {
    return task;
  }
  for (const std::string& assignment : split(parameters, ',')) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw std::invalid_argument("'" + assignment + "' is not of the form NAME=VALUE");
    }
    const std::string name = assignment.substr(0, equals);
    const auto found = std::ranges::find(function.parameters, name, &Parameter::name);
    if (found == function.parameters.end()) {
      throw std::invalid_argument(std::string(function.name) + " has no parameter '" + name + "'");
    }
    task.parameters.at(static_cast<std::size_t>(found - function.parameters.begin())) =
        parse_value(assignment.substr(equals + 1), parameter_type(type));
  }
  return task;
}

std::string format_parameters(const Task& task) {
  std::string list;
  for (std::size_t i = 0; i < task.function->parameters.size(); ++i) {
    list.append(i == 0 ? "" : ",")
        .append(task.function->parameters[i].name)
        .append("=")
        .append(format_value(task.parameters.at(i), parameter_type(task.type)));
  }
  return list.empty() ? "-" : list;
}

Pass parse_pass(const std::string& dy, ogee_type type) {
  if (dy == "-" || dy == "varied") {
    return {.backward = dy != "-"};
  }
  return {.backward = true, .dy = parse_value(dy, type)};
}

std::string format_pass(const Pass& pass, ogee_type type) {
  if (!pass.backward) {
    return "-";
  }
  return pass.dy ? format_value(*pass.dy, type) : "varied";
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) {
    pieces.push_back(piece);
  }
  return pieces;
}

}  // namespace ogee::catalogue
