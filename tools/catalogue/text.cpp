#include "tools/catalogue/text.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace ogee::catalogue {
namespace {

std::string format_float(float value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

}  // namespace

float parse_float(const std::string& text) {
  char* end = nullptr;
  errno = 0;
  const float value = std::strtof(text.c_str(), &end);
  if (text.empty() || *end != '\0') {
    throw std::invalid_argument("'" + text + "' is not a number");
  }
  if (errno == ERANGE && std::isinf(value)) {
    throw std::invalid_argument("'" + text + "' is too large for an f32");
  }
  return value;
}

Arguments parse_arguments(const Function& function, const std::string& list) {
  Arguments arguments = function.usual();
  if (list == "-") {
    return arguments;
  }
  for (const std::string& assignment : split(list, ',')) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw std::invalid_argument("'" + assignment + "' is not of the form NAME=VALUE");
    }
    const std::string name = assignment.substr(0, equals);
    const auto& parameters = function.parameters;
    const auto found = std::ranges::find_if(parameters, [&](auto& p) { return p.name == name; });
    if (found == parameters.end()) {
      throw std::invalid_argument(std::string(function.name) + " has no parameter '" + name + "'");
    }
    arguments.at(static_cast<std::size_t>(found - parameters.begin())) = parse_float(assignment.substr(equals + 1));
  }
  return arguments;
}

std::string format_arguments(const Function& function, const Arguments& arguments) {
  std::string list;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    list.append(i == 0 ? "" : ",")
        .append(function.parameters[i].name)
        .append("=")
        .append(format_float(arguments.at(i)));
  }
  return list.empty() ? "-" : list;
}

Pass parse_pass(const std::string& dy) {
  if (dy == "-" || dy == "varied") {
    return {.backward = dy != "-"};
  }
  return {.backward = true, .dy = parse_float(dy)};
}

std::string format_pass(const Pass& pass) {
  if (!pass.backward) {
    return "-";
  }
  return pass.dy ? format_float(*pass.dy) : "varied";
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
