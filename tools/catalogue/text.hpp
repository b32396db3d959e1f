// Values and parameters as text. Bad text throws std::invalid_argument.
#pragma once

#include <string>
#include <vector>

#include "tools/catalogue/catalogue.hpp"

namespace ogee::catalogue {

// Decimal, hexadecimal (0x1.8p3), inf or nan, rounded to the nearest f32.
float parse_float(const std::string& text);

// The usual arguments, changed by a list such as "lo=-2,hi=3". An empty list may be written "-".
Arguments parse_arguments(const Function& function, const std::string& list);
// The inverse, exactly.
std::string format_arguments(const Function& function, const Arguments& arguments);

// A pass by its dy: "-" for forward, else "varied" or a number.
Pass parse_pass(const std::string& dy);
std::string format_pass(const Pass& pass);

std::vector<std::string> split(const std::string& text, char separator);

}  // namespace ogee::catalogue
