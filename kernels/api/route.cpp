#include "kernels/api/route.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "kernels/api/dropout.hpp"

OGEE_DISPATCH_TYPES(PairKernel, add)
OGEE_DISPATCH_TYPES(Conversion, f32_from)
OGEE_DISPATCH_TYPES(Conversion, f32_to)
OGEE_DISPATCH_TYPES(Conversion, f64_from)
OGEE_DISPATCH_TYPES(Conversion, f64_to)

namespace ogee {
namespace {

bool has_kernel(const Plan& plan, ogee_type type) {
  if (plan.forward != nullptr) {
    return plan.pick(plan.forward->plain.of[type]) != nullptr;
  }
  if (plan.gated_backward != nullptr) {
    return plan.pick(plan.gated_backward->of[type]) != nullptr;
  }
  return plan.pair == nullptr || plan.pick(plan.pair->of[type]) != nullptr;
}

// A sum with a bias must not be rounded to 16 bits. PReLU is already exact in its own type.
ogee_type kernel_type(const Plan& plan, bool biased) {
  const bool exact = plan.form == OGEE_FORM_PRELU && plan.input_type == plan.output_type;
  if ((plan.accuracy == OGEE_STRICT && !exact) || plan.input_type == OGEE_F64 || plan.output_type == OGEE_F64) {
    return OGEE_F64;
  }
  const bool own = plan.input_type == plan.output_type && !biased && has_kernel(plan, plan.input_type);
  return own ? plan.input_type : OGEE_F32;
}

// Whether y is within 8 ULP of halfway between two values of a 16-bit type.
bool is_near_tie(double y, ogee_type type) {
  const double least_normal = type == OGEE_F16 ? 0x1p-14 : 0x1p-126;
  const std::uint64_t half = std::uint64_t{1} << (type == OGEE_F16 ? 41U : 44U);
  const double size = std::abs(y) + (std::abs(y) < least_normal ? least_normal : 0);
  return ((std::bit_cast<std::uint64_t>(size) - half + 8) & (2 * half - 1)) <= 16;
}

}  // namespace

Route::Route(const Plan& plan, bool biased, std::uint64_t seed)
    : plan_(&plan),
      type_(kernel_type(plan, biased)),
      parameters_(plan.parameters),
      dropout_(plan.dropout != nullptr ? dropout_of(plan.parameters.values[0], plan.scaled, seed) : Dropout{}) {
  parameters_.narrow = plan.input_type != OGEE_F64 && plan.output_type != OGEE_F64;
}

// Correct rounding to 16 bits. Where the f64 kernel's own error could decide, the slow kernel does.
void Route::settle_ties(const void* x, void* y, std::size_t n) const {
  const UnaryKernel to_odd = plan_->pick(plan_->forward->to_odd);
  auto* const results = static_cast<double*>(y);
  const ogee_type type = plan_->output_type;
  constexpr std::size_t batch = 64;
  for (std::size_t at = 0; at < n && to_odd != nullptr;) {
    std::size_t places[batch];
    double values[batch];
    std::size_t count = 0;
    for (; at < n && count < batch; ++at) {
      if (is_near_tie(results[at], type)) [[unlikely]] {
        places[count] = at;
        values[count++] = static_cast<const double*>(x)[at];
      }
    }
    to_odd(values, values, count, parameters_);
    for (std::size_t i = 0; i < count; ++i) {
      results[places[i]] = values[i];
    }
  }
}

void Route::compute_elementwise(const void* x, const void* dy, void* y, std::size_t n) const {
  const Plan& plan = *plan_;
  if (plan.forward == nullptr) {
    plan.pick(plan.pair->of[type_])(x, dy, y, n, parameters_);
    return;
  }
  plan.pick(plan.forward->plain.of[type_])(x, y, n, parameters_);
  if (plan.accuracy == OGEE_STRICT && size_of(plan.output_type) == 2) {
    settle_ties(x, y, n);
  }
}

void Route::compute_as_it_is(const Run& run) const {
  const Plan& plan = *plan_;
  const auto [x, up, dy, per_column] = run.inputs;
  const auto [y, d_up] = run.outputs;
  if (plan.gated_backward != nullptr) {
    plan.pick(plan.gated_backward->of[type_])(x, up, dy, y, d_up, run.n, parameters_);
  } else if (plan.dropout != nullptr) {
    plan.pick(plan.dropout->of[type_])(x != nullptr ? x : dy, y, run.n, dropout_, run.index);
  } else if (plan.form != OGEE_FORM_ELEMENTWISE) {
    plan.pick(plan.pair->of[type_])(x, up != nullptr ? up : per_column, y, run.n, parameters_);
  } else if (per_column == nullptr) {
    compute_elementwise(x, dy, y, run.n);
  } else if (type_ == OGEE_F32 && plan.forward != nullptr && plan.pick(plan.forward->biased) != nullptr) {
    plan.pick(plan.forward->biased)(x, per_column, y, run.n, parameters_);
  } else {
    // Still one pass over memory, as the sums never leave the cache.
    alignas(64) std::byte sums[buffer_bytes];
    const std::size_t size = size_of(type_);
    for (std::size_t at = 0; at < run.n * size; at += buffer_bytes) {
      const std::size_t n = std::min(buffer_bytes, run.n * size - at) / size;
      plan.pick(dispatch::add.of[type_])(x + at, per_column + at, sums, n, parameters_);
      compute_elementwise(sums, dy != nullptr ? dy + at : nullptr, y + at, n);
    }
  }
}

// Gives the piece its inputs from `at` on, and returns the first buffer that is still free. A bias in a 16-bit type
// joins x on the way.
Route::Buffer* Route::widen_inputs(const Run& run, std::size_t at, Run& piece, Buffer* spare) const {
  const Plan& plan = *plan_;
  const bool in_f64 = type_ == OGEE_F64;
  const Conversion widen = plan.pick((in_f64 ? dispatch::f64_from : dispatch::f32_from).of[plan.input_type]);
  const bool adds =
      widen != nullptr && !in_f64 && plan.form == OGEE_FORM_ELEMENTWISE && run.inputs[Run::per_column] != nullptr;
  const std::size_t inputs = adds ? Run::per_column : Run::input_count;
  const auto input = [&](std::size_t k) { return run.inputs[k] + at * size_of(plan.input_type); };
  for (std::size_t k = 0; k < inputs; ++k) {
    if (run.inputs[k] == nullptr || widen == nullptr) {
      piece.inputs[k] = run.inputs[k] == nullptr ? nullptr : input(k);
      continue;
    }
    if (adds && k == Run::x) {
      plan.pick(dispatch::add.of[plan.input_type])(input(k), input(Run::per_column), *spare, piece.n, parameters_);
    } else {
      widen(input(k), *spare, piece.n);
    }
    piece.inputs[k] = *spare++;
  }
  return spare;
}

void Route::compute_staged(const Run& run) const {
  const Plan& plan = *plan_;
  const bool in_f64 = type_ == OGEE_F64;
  const Conversion narrow = plan.pick((in_f64 ? dispatch::f64_to : dispatch::f32_to).of[plan.output_type]);
  const std::size_t piece_size = buffer_bytes / size_of(type_);
  alignas(64) Buffer buffers[5];  // no form has more operands

  for (std::size_t at = 0; at < run.n; at += piece_size) {
    Run piece{{}, {}, std::min(piece_size, run.n - at), run.index + at};
    Buffer* spare = widen_inputs(run, at, piece, buffers);
    const auto output = [&](std::size_t k) { return run.outputs[k] + at * size_of(plan.output_type); };
    for (std::size_t k = 0; k < Run::output_count && run.outputs[k] != nullptr; ++k) {
      piece.outputs[k] = narrow != nullptr ? *spare++ : output(k);
    }
    compute_as_it_is(piece);
    for (std::size_t k = 0; k < Run::output_count && run.outputs[k] != nullptr && narrow != nullptr; ++k) {
      narrow(piece.outputs[k], output(k), piece.n);
    }
  }
}

}  // namespace ogee
