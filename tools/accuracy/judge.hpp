// Holds results to a bound, and to the promises that every tier makes.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "tools/accuracy/bound.hpp"
#include "tools/accuracy/error.hpp"

namespace ogee::proof {

using catalogue::View;

// The worst errors of the results y at the inputs x. Only a backward pass has dy. f64 needs long double.
// Where the bound asks for order, each result is compared with the next.
Error judge(const Bound& bound, View x, std::span<const double> exact, View y, View dy = {});
Error judge(const Bound& bound, View x, std::span<const long double> exact, View y, View dy = {});
Error judge(const Bound& bound, double x, long double exact, double y, std::optional<double> dy = std::nullopt);

// Each result's error as a share of the bound.
std::vector<double> shares(const Bound& bound, View x, std::span<const double> exact, View y, View dy);
std::vector<double> shares(const Bound& bound, View x, std::span<const long double> exact, View y, View dy);

}  // namespace ogee::proof
