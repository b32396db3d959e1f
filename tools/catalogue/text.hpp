// Values and parameters as text. Bad text throws std::invalid_argument.
#pragma once

#include <string>
#include <vector>

#include "tools/catalogue/task.hpp"

namespace ogee::catalogue {

// Decimal, hexadecimal (0x1.8p3), inf or nan, rounded to the type.
double parse_value(const std::string& text, ogee_type type);
// Digits that parse to the same value.
std::string format_value(double value, ogee_type type);

// The parameters are the usual ones, changed by a list such as "lo=-2,hi=3"; an empty list may be written "-".
// dy is "-" going forward, else "varied" or a number.
Task parse_task(const Function& function, ogee_type type, const std::string& parameters, const std::string& dy = "-");
// The inverse, exactly.
std::string format_parameters(const Task& task);

// A pass by its dy.
Pass parse_pass(const std::string& dy, ogee_type type);
std::string format_pass(const Pass& pass, ogee_type type);

std::vector<std::string> split(const std::string& text, char separator);

}  // namespace ogee::catalogue
