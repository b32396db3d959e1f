// The C entry points for int8 and uint8, and the making of tables.
#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "kernels/api/checks.hpp"
#include "kernels/api/dispatch.hpp"
#include "kernels/backend/quantised_kernels.hpp"

OGEE_DISPATCH(LookupKernel, lookup_bytes)
OGEE_DISPATCH(QuantisedSoftmaxKernel, softmax_bytes)

namespace ogee {
namespace {

constexpr std::size_t table_size = sizeof(ogee_table::entries);

int lowest(ogee_byte_type type) { return type == OGEE_INT8 ? INT8_MIN : 0; }
int highest(ogee_byte_type type) { return lowest(type) + UINT8_MAX; }

ogee_status check(const ogee_quantisation& quantisation) {
  const auto [type, scale, zero_point] = quantisation;
  if (type != OGEE_INT8 && type != OGEE_UINT8) {
    return OGEE_UNKNOWN_BYTE_TYPE;
  }
  if (!rule::positive(scale, 0)) {
    return OGEE_BAD_SCALE;
  }
  return zero_point < lowest(type) || zero_point > highest(type) ? OGEE_BAD_ZERO_POINT : OGEE_OK;
}

// Equal, for all that the f64 kernels' 4 ULP and a division can tell.
bool meets(double a, double b) { return std::abs(a - b) <= 0x1p-49 * std::abs(b); }

// Far out, f64 puts a function on its asymptote. That may well be a tie, as with GELU at an output scale of twice the
// input's, and yet the function never gets there. 1 if it stays further from 0, -1 if nearer, and 0 for a true tie.
// Limits that are powers of two need no row: their one tie is 1/2, which rounds towards 0 as it is.
int side_of_asymptote(std::string_view function, const Parameters& parameters, double x, double y) {
  const auto is = [function](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, function) != names.end();
  };
  if (meets(std::abs(y), std::abs(x))) {
    if (is({"silu", "swish", "mish", "gelu", "gelu_tanh", "gelu_sigmoid", "gelu_normal"})) {
      return -1;
    }
    if (is({"softplus", "log_sigmoid", "smooth_abs"})) {
      return 1;
    }
  }
  const auto [limit, initial, rate] = parameters.values;
  if (meets(std::abs(y), std::abs(limit))) {
    if (function == "scaled_tanh" || (is({"elu", "celu"}) && x < 0)) {
      return -1;
    }
    if (function == "logistic_growth" && initial != limit) {
      return initial < limit ? -1 : 1;
    }
  }
  return 0;
}

// Heeds no rounding mode.
int quantise(double y, int side, const ogee_quantisation& output) {
  if (std::isnan(y)) {
    return output.zero_point;
  }
  const double steps = std::min<double>(std::abs(y) / output.scale, table_size);
  const int below = static_cast<int>(steps);
  const double half_way = below + 0.5;
  const bool breaks_up = side == 0 ? below % 2 == 1 : side > 0;
  const bool up = meets(steps, half_way) ? breaks_up : steps > half_way;
  const int nearest = up ? below + 1 : below;
  return std::clamp(output.zero_point + (y < 0 ? -nearest : nearest), lowest(output.type), highest(output.type));
}

ogee_status tabulate(const char* function, const Parameters& parameters, std::size_t parameter_count,
                     const ogee_quantisation& input, const ogee_quantisation& output, ogee_table& table) {
  std::array<double, table_size> x{};
  std::array<double, table_size> y{};
  for (int q = lowest(input.type); q <= highest(input.type); ++q) {
    x[static_cast<std::uint8_t>(q)] = static_cast<double>(input.scale) * (q - input.zero_point);  // exact
  }
  const ogee_request request{function,    OGEE_F64,          OGEE_F64,       OGEE_FORWARD,
                             OGEE_STRICT, parameters.values, parameter_count};
  ogee_operands operands{};
  operands.rows = 1;
  operands.cols = table_size;
  operands.x.data = x.data();
  operands.y.data = y.data();
  if (const ogee_status status = ogee_apply(&request, &operands, nullptr); status != OGEE_OK) {
    return status;
  }
  for (std::size_t i = 0; i < table_size; ++i) {
    const int side = side_of_asymptote(function, parameters, x[i], y[i]);
    table.entries[i] = static_cast<std::uint8_t>(quantise(y[i], side, output));
  }
  return OGEE_OK;
}

}  // namespace
}  // namespace ogee

ogee_status ogee_make_table(const char* function, const float* parameters, size_t parameter_count,
                            ogee_quantisation input, ogee_quantisation output, ogee_table* table) {
  using namespace ogee;
  if (function == nullptr || table == nullptr || (parameters == nullptr && parameter_count != 0)) {
    return OGEE_NULL_POINTER;
  }
  const ogee_function* found = ogee_find_function(function);
  if (found == nullptr) {
    return OGEE_UNKNOWN_FUNCTION;
  }
  if (found->form != OGEE_FORM_ELEMENTWISE) {
    return OGEE_NOT_ELEMENTWISE;
  }
  if (parameter_count != 0 && parameter_count != found->parameter_count) {
    return OGEE_PARAMETER_COUNT;
  }
  if (const ogee_status status = first_failure({check(input), check(output)}); status != OGEE_OK) {
    return status;
  }
  Parameters values{};
  for (std::size_t i = 0; i < found->parameter_count; ++i) {
    values.values[i] = parameter_count == 0 ? static_cast<float>(found->parameters[i].usual) : parameters[i];
  }
  return tabulate(function, values, found->parameter_count, input, output, *table);
}

ogee_status ogee_lookup(const ogee_table* table, const void* x, void* y, size_t n) {
  using namespace ogee;
  if (n == 0) {
    return OGEE_OK;
  }
  const auto* from = static_cast<const std::uint8_t*>(x);
  auto* to = static_cast<std::uint8_t*>(y);
  if (const ogee_status status = check_in_place_or_apart(from, to, n); status != OGEE_OK) {
    return status;
  }
  if (const ogee_status status = check_apart(table, 1, to, n); status != OGEE_OK) {
    return status;
  }
  return dispatch::lookup_bytes[active_backend()]->kernel[OGEE_STANDARD](*table, from, to, n);
}

ogee_status ogee_quantised_softmax(const void* x, void* y, size_t rows, size_t cols, ogee_quantisation input,
                                   ogee_quantisation output) {
  using namespace ogee;
  const auto* from = static_cast<const std::uint8_t*>(x);
  auto* to = static_cast<std::uint8_t*>(y);
  const std::size_t n = element_count({rows, cols});
  const ogee_status status = first_failure({check(input), check(output), check_in_place_or_apart(from, to, n)});
  if (status != OGEE_OK || n == 0) {
    return status;
  }
  return dispatch::softmax_bytes[active_backend()]->kernel[OGEE_STANDARD](from, to, rows, cols, input, output);
}
