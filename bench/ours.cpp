#include "bench/ours.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <string>

#include "bench/contenders.hpp"
#include "bench/operations.hpp"
#include "bench/ours_direct.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {
namespace {

ogee_direction direction_of(const Operation& operation) {
  if (operation.form == Form::from_output || operation.form == Form::row_backward) {
    return OGEE_BACKWARD_FROM_OUTPUT;
  }
  return operation.is_backward() ? OGEE_BACKWARD : OGEE_FORWARD;
}

ogee_operands operands_of(const Job& job, const Operation& operation) {
  ogee_operands operands{};
  operands.rows = job.shape.rows;
  operands.cols = job.shape.cols;
  operands.x.data = job.x;
  operands.dy.data = job.dy;
  operands.y.data = job.y;
  operands.d_up.data = job.d_second;
  if (job.form == Form::biased) {
    operands.bias = job.second;
  } else if (job.form == Form::prelu) {
    operands.slopes = job.second;
  } else if (job.form == Form::dropout && operation.is_backward()) {
    std::swap(operands.x, operands.dy);
  } else {
    operands.up.data = job.second;
  }
  return operands;
}

Call prepare_general(const Job& job, ogee_accuracy tier, ogee_parallel_for parallel = {}) {
  if (!has_general_form(job)) {
    return {};
  }
  const Operation& operation = find_operation(job.function);
  const std::string function(operation.function);
  const auto type = static_cast<ogee_type>(job.type);
  const ogee_request request{function.c_str(),
                             type,
                             type,
                             direction_of(operation),
                             tier,
                             job.arguments.data(),
                             ogee_find_function(function.c_str())->parameter_count};
  ogee_plan plan;
  if (!is_supported(job, ogee_resolve(&request, &plan))) {
    return {};
  }
  return tried(job, [plan, parallel, operands = operands_of(job, operation)] {
    return ogee_run(&plan, &operands, parallel.threads > 1 ? &parallel : nullptr);
  });
}

}  // namespace

bool is_supported(const Job& job, ogee_status status) {
  if (status != OGEE_OK && status != OGEE_UNSUPPORTED) {
    throw std::invalid_argument(fmt::format("{}: {}", job.function, ogee_status_message(status)));
  }
  return status == OGEE_OK;
}

bool has_general_form(const Job& job) {
  return !is_quantised(job.type) && job.shape.inner == 1 && job.form != Form::attention &&
         job.form != Form::prelu_backward;
}

Contender our_contender(Interface interface, ogee_accuracy tier) {
  const auto prepare = [=](const Job& job) {
    if (job.form == Form::dropout && tier == OGEE_STRICT) {  // dropout has no tiers
      return Call();
    }
    if (is_quantised(job.type)) {
      const bool exists = tier == OGEE_STANDARD && interface != Interface::general;
      return exists ? prepare_quantised(job, interface == Interface::cpp) : Call();
    }
    if (interface == Interface::general) {
      return prepare_general(job, tier);
    }
    return interface == Interface::c ? prepare_c(job, tier) : prepare_cpp(job, tier);
  };
  return {fmt::format("ogee {}", catalogue::tier_name(tier)), ogee_version(), Kind::library_call, prepare,
          tier == OGEE_STRICT};
}

Contender threaded_contender(ogee_accuracy tier, std::size_t threads) {
  const ogee_parallel_for parallel = threads > 1 ? load_openmp(threads) : ogee_parallel_for{};
  return {fmt::format("{}-thread ogee", threads), ogee_version(), Kind::library_call,
          [=](const Job& job) { return prepare_general(job, tier, parallel); }};
}

}  // namespace ogee::bench
