#include "tests/support/random_call.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string_view>

#include "tools/catalogue/types.hpp"

namespace ogee::test {
namespace {

std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

// The form comes first, so that the many element-wise functions do not crowd out the rest.
const ogee_function* any_function(Random& random) {
  const std::size_t form = random.one_in(3) ? std::size_t{OGEE_FORM_ELEMENTWISE} : random.below(OGEE_FORM_DROPOUT + 1);
  std::vector<const ogee_function*> choices;
  for (std::size_t index = 0; const ogee_function* function = ogee_function_at(index); ++index) {
    if (function->form == form) {
      choices.push_back(function);
    }
  }
  return choices[random.below(choices.size())];
}

double any_parameter(Random& random) {
  const double size =
      random.one_in(3)
          ? random.among({0.0, 5e-324, 1e-300, 1e-45, 1e-38, 1e-9, 1e9, 3e38, 1e300, HUGE_VAL, std::nan("")})
          : random.among({0.01, 0.3, 0.5, 0.999, 1.0, 1.7, 2.0, 20.0});
  return random.one_in(5) ? -size : size;
}

void choose_shape(Call& call, Random& random, std::size_t most_elements) {
  const std::size_t elements = most_elements - random.below(most_elements * 2 / 3);
  call.cols = std::min(elements, 1 + random.below(random.among<std::size_t>({2, 8, 20, 70, 300, 2500, elements})));
  call.rows =
      random.one_in(4) ? 1 + random.below(std::min<std::size_t>(elements / call.cols, 5)) : elements / call.cols;
  if (random.one_in(50)) {
    (random.one_in(2) ? call.rows : call.cols) = 0;
  }
}

void choose_operands(Call& call, Random& random) {
  const ogee_form form = call.function->form;
  const bool forward = call.direction == OGEE_FORWARD;
  const std::size_t result_cols = form == OGEE_FORM_REDUCTION ? 1 : call.cols;
  const auto give = [&](Call::Operand operand, bool wanted, std::size_t rows, std::size_t cols) {
    const ogee_type type = operand <= Call::d_up ? call.output_type : call.input_type;
    call.places[operand] = {wanted ? rows : 0, cols, catalogue::format_of(type).bytes, 0, cols};
  };
  const bool may_have_bias = form == OGEE_FORM_ELEMENTWISE && call.direction != OGEE_BACKWARD_FROM_OUTPUT;
  give(Call::y, true, call.rows, forward ? result_cols : call.cols);
  give(Call::d_up, form == OGEE_FORM_GATED && !forward, call.rows, call.cols);
  give(Call::x, forward || form != OGEE_FORM_DROPOUT, call.rows, call.cols);
  give(Call::up, form == OGEE_FORM_GATED, call.rows, call.cols);
  give(Call::dy, !forward, call.rows, result_cols);
  give(Call::bias, may_have_bias && random.one_in(3), 1, call.cols);
  give(Call::slopes, form == OGEE_FORM_PRELU, 1, call.cols);
}

// One after another, or side by side as the parts of one array's rows.
void lay_out(const std::vector<Place*>& places, Random& random) {
  const bool side_by_side = random.one_in(5);
  const auto widest_gap = random.among<std::size_t>({0, 0, 1, 9});
  std::size_t end = 0;
  for (Place* place : places) {
    place->start = round_up(end, place->size) + random.below(side_by_side ? 2 : 33) * place->size;
    place->stride += random.below(widest_gap + 1);
    end = side_by_side ? place->start + place->row_bytes() : place->end();
  }
  for (Place* place : places) {
    place->stride = side_by_side ? round_up(end, sizeof(double)) / place->size : place->stride;
  }
}

// Puts one operand on another, or near one of its ends.
void alias(Place& moved, const Place& other, Random& random) {
  std::size_t start = other.start;
  if (random.one_in(4)) {
    start = random.among({start, other.end()}) + random.below(40);
    start -= std::min<std::size_t>(start, 20);
  }
  moved.start = round_up(start, moved.size);
  moved.stride = random.one_in(8) ? moved.stride : std::max(other.stride, moved.cols);
}

bool has_kernel(const Call& call) {
  const ogee_form form = call.function->form;
  const std::string_view name = call.function->name;
  const bool has_strict = form == OGEE_FORM_ELEMENTWISE || form == OGEE_FORM_GATED || form == OGEE_FORM_PRELU;
  const std::array<bool, 3> directions{true, form != OGEE_FORM_ROW && form != OGEE_FORM_PRELU,
                                       form == OGEE_FORM_ROW || name == "sigmoid" || name == "tanh"};
  return directions.at(call.direction) && (has_strict || call.accuracy != OGEE_STRICT);
}

bool obeys(std::string_view rule, double value, double previous) {
  const bool finite = std::isfinite(value);
  return (rule == "number" && !std::isnan(value)) || (rule == "finite" && finite) ||
         (rule == "nonzero" && finite && value != 0) || (rule == "positive" && finite && value > 0) ||
         (rule == "not_below" && value >= previous) || (rule == "probability" && value >= 0 && value <= 1);
}

bool obeys_rules(const Call& call) {
  const bool in_f64 = call.input_type == OGEE_F64 || call.output_type == OGEE_F64;
  double previous = 0;
  for (std::size_t i = 0; i < call.parameters.size(); ++i) {
    const double value = catalogue::format_of(in_f64 ? OGEE_F64 : OGEE_F32).round(call.parameters[i]);
    if (!obeys(call.function->parameters[i].rule, value, previous)) {
      return false;
    }
    previous = value;
  }
  return true;
}

bool are_same_rows(const Place& a, const Place& b) {
  return a.start == b.start && a.size == b.size && a.cols == b.cols && a.end() == b.end();
}

// Walks down both sets of rows together.
bool share_a_byte(const Place& a, const Place& b) {
  for (std::size_t i = 0, j = 0; i < a.rows && j < b.rows;) {
    if (a.row_start(i) + a.row_bytes() <= b.row_start(j)) {
      ++i;
    } else if (b.row_start(j) + b.row_bytes() <= a.row_start(i)) {
      ++j;
    } else {
      return true;
    }
  }
  return false;
}

bool has_overlap(const Call& call) {
  for (const std::size_t output : {Call::y, Call::d_up}) {
    for (std::size_t other = output + 1; other < Call::operand_count; ++other) {
      const Place& a = call.places[output];
      const Place& b = call.places[other];
      if (share_a_byte(a, b) && (other < Call::x || other > Call::dy || !are_same_rows(a, b))) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

Call::Call(Random& random, std::size_t most_elements)
    : function(any_function(random)),
      input_type(catalogue::types.at(random.below(catalogue::types.size()))),
      output_type(random.one_in(2) ? input_type : catalogue::types.at(random.below(catalogue::types.size()))),
      direction(random.among({OGEE_FORWARD, OGEE_FORWARD, OGEE_BACKWARD, OGEE_BACKWARD, OGEE_BACKWARD_FROM_OUTPUT})),
      accuracy(random.among({OGEE_STANDARD, OGEE_STANDARD, OGEE_FAST, OGEE_FAST, OGEE_STRICT})),
      parameters(random.one_in(2) ? function->parameter_count : 0),
      seed(random.bits()),
      offset(random.among<std::uint64_t>({0, 1, UINT32_MAX - 40, UINT64_MAX - 40, random.bits()})),
      zero_strides(random.one_in(2)) {
  std::ranges::generate(parameters, [&] { return any_parameter(random); });
  choose_shape(*this, random, most_elements);
  choose_operands(*this, random);

  std::vector<Place*> given;
  for (Place& place : places) {
    if (place.rows != 0) {
      given.insert(given.begin() + static_cast<std::ptrdiff_t>(random.below(given.size() + 1)), &place);
    }
  }
  lay_out(given, random);
  while (!given.empty() && random.one_in(3)) {
    const Place other = *given[random.below(given.size())];
    alias(random.one_in(2) ? places[y] : *given[random.below(given.size())], other, random);
  }
}

Call Call::plain() const {
  Call call = *this;
  std::size_t end = 0;
  for (Place& place : call.places) {
    place.start = end;
    place.stride = place.cols;
    end += round_up(place.rows * place.row_bytes(), 64);
  }
  return call;
}

std::vector<ogee_status> Call::faults() const {
  std::vector<ogee_status> causes{has_kernel(*this) ? OGEE_OK : OGEE_UNSUPPORTED,
                                  obeys_rules(*this) ? OGEE_OK : OGEE_BAD_PARAMETER,
                                  rows * cols != 0 && has_overlap(*this) ? OGEE_OVERLAP : OGEE_OK};
  std::erase(causes, OGEE_OK);
  return causes;
}

std::string Call::describe() const {
  std::ostringstream text;
  text << function->name << " from " << catalogue::format_of(input_type).name << " to "
       << catalogue::format_of(output_type).name << ", direction " << direction << ", tier " << accuracy << ", " << rows
       << " x " << cols;
  for (const double parameter : parameters) {
    text << ", parameter " << parameter;
  }
  constexpr std::array names{"y", "d_up", "x", "up", "dy", "bias", "slopes"};
  for (std::size_t k = 0; k < operand_count; ++k) {
    if (places[k].rows != 0) {
      text << ", " << names[k] << " at byte " << places[k].start << " with stride " << places[k].stride;
    }
  }
  return text.str();
}

std::size_t Call::bytes() const { return std::ranges::max(places, {}, &Place::end).end(); }

ogee_request Call::request() const {
  return {function->name, input_type, output_type, direction, accuracy, parameters.data(), parameters.size()};
}

ogee_operands Call::operands(std::byte* memory) const {
  const auto output = [&](Operand operand) {
    const Place& place = places[operand];
    return place.rows == 0
               ? ogee_output{}
               : ogee_output{memory + place.start, zero_strides && place.stride == place.cols ? 0 : place.stride};
  };
  const auto input = [&](Operand operand) { return ogee_input{output(operand).data, output(operand).stride}; };
  return {rows,      cols,         input(x), input(up), input(dy), input(bias).data, input(slopes).data,
          output(y), output(d_up), seed,     offset};
}

}  // namespace ogee::test
