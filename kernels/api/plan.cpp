// Checks a plan's operands, and shares the work among the caller's threads.
#include "kernels/api/plan.hpp"

#include <algorithm>

#include "kernels/api/elements.hpp"
#include "kernels/api/job.hpp"
#include "kernels/api/region.hpp"

namespace ogee {
namespace {

// Waking a thread takes about a microsecond, which is half of what the quickest kernels need for this many.
constexpr std::size_t least_task = std::size_t{1} << 15U;
// Tasks meet at multiples of this, so that two threads seldom write to one cache line.
constexpr std::size_t task_grain = 64;

// Takes in the operands one by one, outputs first, and remembers the first fault.
class OperandCheck {
 public:
  explicit OperandCheck(const Plan& plan) : plan_(plan) {}

  template <class Operand,
            class T = std::conditional_t<std::is_same_v<Operand, ogee_input>, const std::byte, std::byte>>
  Strided<T> take(const Operand& operand, bool wanted, std::size_t rows, std::size_t cols, bool replaceable = true) {
    auto* const data = static_cast<T*>(operand.data);
    if (!wanted) {
      refuse(data == nullptr ? OGEE_OK : OGEE_UNUSED_OPERAND);
      return {};
    }
    const std::size_t size = size_of(std::is_const_v<T> ? plan_.input_type : plan_.output_type);
    const Region region{data, size, rows, cols, operand.stride == 0 ? cols : operand.stride};
    refuse(region.check());
    for (std::size_t k = 0; k < output_count_ && status_ == OGEE_OK; ++k) {
      const bool in_place = replaceable && region.same_as(outputs_[k]);
      refuse(!in_place && outputs_[k].overlaps(region) ? OGEE_OVERLAP : OGEE_OK);
    }
    if constexpr (!std::is_const_v<T>) {
      outputs_[output_count_++] = region;
    }
    return {data, region.stride, size};
  }

  void refuse(ogee_status status) { status_ = status_ == OGEE_OK ? status : status_; }
  [[nodiscard]] ogee_status status() const { return status_; }

 private:
  const Plan& plan_;
  Region outputs_[Run::output_count];
  std::size_t output_count_ = 0;
  ogee_status status_ = OGEE_OK;
};

ogee_status take_operands(const Plan& plan, const ogee_operands& given, Job& job) {
  const std::size_t rows = given.rows;
  const std::size_t cols = given.cols;
  const bool forward = plan.direction == OGEE_FORWARD;
  const bool gated = plan.form == OGEE_FORM_GATED;
  const bool prelu = plan.form == OGEE_FORM_PRELU;
  const std::size_t result_cols = plan.form == OGEE_FORM_REDUCTION ? 1 : cols;
  // A saved output has no use for the bias, which is already in it.
  const bool biased =
      given.bias != nullptr && plan.form == OGEE_FORM_ELEMENTWISE && plan.direction != OGEE_BACKWARD_FROM_OUTPUT;

  OperandCheck check(plan);
  job.outputs = {check.take(given.y, true, rows, forward ? result_cols : cols),
                 check.take(given.d_up, gated && !forward, rows, cols, false)};
  const auto bias = check.take(ogee_input{given.bias, 0}, biased, 1, cols, false);
  const auto slopes = check.take(ogee_input{given.slopes, 0}, prelu, 1, cols, false);
  job.inputs = {check.take(given.x, forward || plan.form != OGEE_FORM_DROPOUT, rows, cols),
                check.take(given.up, gated, rows, cols),
                check.take(given.dy, !forward, rows, result_cols),
                {prelu ? slopes.data : bias.data, 0, size_of(plan.input_type)}};
  if (prelu && check.status() == OGEE_OK) {
    check.refuse(all_finite(plan.input_type, slopes.data, cols) ? OGEE_OK : OGEE_BAD_PARAMETER);
  }
  return check.status();
}

// The logsumexp of nothing.
ogee_status reduce_empty_rows(const Plan& plan, const ogee_operands& given) {
  OperandCheck check(plan);
  const auto y = check.take(given.y, true, given.rows, 1);
  for (std::size_t row = 0; row < given.rows && check.status() == OGEE_OK; ++row) {
    write_minus_infinity(plan.output_type, y.at(row, 0));
  }
  return check.status();
}

// Equal shares of a job, in whole grains.
struct Tasks {
  const Job* job;
  std::size_t elements;
  std::size_t grain;
  std::size_t count;

  [[nodiscard]] std::size_t start(std::size_t index) const {
    const std::size_t grains = elements / grain;
    return index == count ? elements : (grains / count * index + std::min(index, grains % count)) * grain;
  }

  static void run(void* work, std::size_t index) {
    const auto& tasks = *static_cast<const Tasks*>(work);
    tasks.job->compute(tasks.start(index), tasks.start(index + 1));
  }
};

// Computes at once, and says so, if the job is one short run of one type and all is plainly well.
bool ran_directly(const Plan& plan, const ogee_operands& given, const ogee_parallel_for* parallel) {
  const bool gated = plan.form == OGEE_FORM_GATED;
  const ogee_input& other = gated ? given.up : given.dy;
  const std::size_t n = element_count({given.rows, given.cols});
  const auto is_flat = [&](const auto& rows) {
    return (rows.stride == 0 || rows.stride == given.cols) &&
           is_usable(rows.data, given.y.data, n * size_of(plan.input_type) - 1);
  };
  const bool takes_more = given.bias != nullptr || given.slopes != nullptr || given.d_up.data != nullptr ||
                          (gated ? given.dy : given.up).data != nullptr;
  if (n - 1 >= least_task || plan.input_type != plan.output_type || plan.accuracy > OGEE_STRICT ||
      plan.form > OGEE_FORM_GATED || takes_more || (parallel != nullptr && parallel->run == nullptr) ||
      !is_flat(given.x) || !is_flat(given.y) ||
      !(plan.forward != nullptr ? other.data == nullptr : plan.pair != nullptr && is_flat(other))) {
    return false;
  }
  const bool own_type = plan.accuracy != OGEE_STRICT || plan.input_type == OGEE_F64;
  const UnaryKernel unary =
      own_type && plan.forward != nullptr ? plan.pick(plan.forward->plain.of[plan.input_type]) : nullptr;
  const PairKernel pair = own_type && plan.pair != nullptr ? plan.pick(plan.pair->of[plan.input_type]) : nullptr;
  if (unary != nullptr) {
    unary(given.x.data, given.y.data, n, plan.parameters);
  } else if (pair != nullptr) {
    pair(given.x.data, other.data, given.y.data, n, plan.parameters);
  } else {
    const auto bytes = [](const ogee_input& rows) { return static_cast<const std::byte*>(rows.data); };
    Route(plan, false, 0)
        .compute({{bytes(given.x), bytes(given.up), bytes(given.dy)}, {static_cast<std::byte*>(given.y.data)}, n, 0});
  }
  return true;
}

[[gnu::noinline]] ogee_status run_as_job(const Plan& plan, const ogee_operands& operands,
                                         const ogee_parallel_for* parallel) {
  if (const ogee_status status = check_any_accuracy(plan.accuracy); status != OGEE_OK) {
    return status;
  }
  if (parallel != nullptr && parallel->threads > 1 && parallel->run == nullptr) {
    return OGEE_NULL_POINTER;
  }
  if (operands.rows == 0 || operands.cols == 0) {
    const bool sums_nothing = plan.form == OGEE_FORM_REDUCTION && plan.direction == OGEE_FORWARD && operands.rows != 0;
    return sums_nothing ? reduce_empty_rows(plan, operands) : OGEE_OK;
  }
  Job job;
  job.plan = &plan;
  job.cols = operands.cols;
  job.offset = operands.offset;
  if (const ogee_status status = take_operands(plan, operands, job); status != OGEE_OK) {
    return status;
  }
  job.route = Route(plan, operands.bias != nullptr, operands.seed);

  const std::size_t elements = operands.rows * operands.cols;
  Tasks tasks{&job, elements, job.needs_whole_rows() ? job.cols : task_grain, 1};
  if (parallel != nullptr) {
    tasks.count = std::min({parallel->threads, elements / least_task, elements / tasks.grain});
  }
  if (tasks.count > 1) {
    parallel->run(parallel->context, tasks.count, Tasks::run, &tasks);
  } else {
    job.compute(0, elements);
  }
  return OGEE_OK;
}

}  // namespace

ogee_status run(const Plan& plan, const ogee_operands& operands, const ogee_parallel_for* parallel) {
  return ran_directly(plan, operands, parallel) ? OGEE_OK : run_as_job(plan, operands, parallel);
}

}  // namespace ogee
