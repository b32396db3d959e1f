// The general entry point: the catalogue as data, and from a request to a plan. Only this file names every
// kernel, so a static link that does not call it can drop the rest.
#include <algorithm>
#include <cstring>
#include <iterator>

#include "kernels/api/catalogue.hpp"
#include "kernels/api/checks.hpp"
#include "kernels/api/dropout.hpp"
#include "kernels/api/rows.hpp"

OGEE_DISPATCH_TYPES(PairKernel, leak)

namespace ogee {
namespace {

namespace d = dispatch;
using Rule = bool (*)(double, double);

// The kernels that take the saved output of these; null for most.
const Typed<PairKernel>* from_output(const Forward& forward) {
  if (&forward == &d::bias_sigmoid) {
    return &d::sigmoid_backward_from_output;
  }
  return &forward == &d::bias_tanh ? &d::tanh_backward_from_output : nullptr;
}

// Gives a plan the kernels for its direction.
class Binder {
 public:
  explicit Binder(Plan& plan) : plan_(plan) {}

  template <class Pointer>
  Binder& with(ogee_direction direction, Pointer Plan::* member, std::type_identity_t<Pointer> kernels) {
    if (direction == plan_.direction && kernels != nullptr) {
      plan_.*member = kernels;
      bound_ = true;
    }
    return *this;
  }

  [[gnu::noinline]] void elementwise(const Forward& forward, const Typed<PairKernel>& backward) {
    with(OGEE_FORWARD, &Plan::forward, &forward).with(OGEE_BACKWARD, &Plan::pair, &backward);
    with(OGEE_BACKWARD_FROM_OUTPUT, &Plan::pair, from_output(forward));
  }

  void gated(const Typed<PairKernel>& forward, const Typed<GatedBackwardKernel>& backward) {
    with(OGEE_FORWARD, &Plan::pair, &forward).with(OGEE_BACKWARD, &Plan::gated_backward, &backward);
  }

  void rows(const RowKernels& forward, ogee_direction backward_direction, const RowKernels& backward) {
    if (plan_.accuracy != OGEE_STRICT) {
      with(OGEE_FORWARD, &Plan::row, &forward).with(backward_direction, &Plan::row, &backward);
    }
  }

  void dropout(bool scaled) {
    if (plan_.accuracy != OGEE_STRICT) {
      with(OGEE_FORWARD, &Plan::dropout, &d::dropout).with(OGEE_BACKWARD, &Plan::dropout, &d::dropout);
    }
    plan_.scaled = scaled;
  }

  [[nodiscard]] bool bound() const { return bound_; }

 private:
  Plan& plan_;
  bool bound_ = false;
};

struct Entry {
  ogee_function function;
  Rule rules[std::size(Parameters{}.values)];
  void (*bind)(Binder&);
};

#define OGEE_DESCRIBE(name, condition, usual) {#name, #condition, usual},
#define OGEE_RULE(name, condition, usual) rule::condition,
#define OGEE_ENTRY(name, form, binding, ...)        \
  {{#name,                                          \
    OGEE_FORMULA(__VA_ARGS__),                      \
    OGEE_FORM_##form,                               \
    OGEE_COUNT_PARAMETERS(__VA_ARGS__),             \
    {OGEE_PARAMETERS(OGEE_DESCRIBE, __VA_ARGS__)}}, \
   {OGEE_PARAMETERS(OGEE_RULE, __VA_ARGS__)},       \
   [](Binder& binder) { binder.binding; }},
#define OGEE_FUNCTION(name, ...) \
  OGEE_ENTRY(name, ELEMENTWISE, elementwise(d::bias_##name, d::name##_backward), __VA_ARGS__)
#define OGEE_GATED(name, ...) OGEE_ENTRY(name, GATED, gated(d::name, d::name##_backward), __VA_ARGS__)
#define OGEE_ROWS(name, form, backward_direction, formula) \
  OGEE_ENTRY(name, form, rows(d::name, backward_direction, d::name##_backward), formula)

// clang-format off
constexpr Entry entries[] = {
#include "ogee/functions.def"
#include "ogee/gated.def"
  OGEE_ROWS(softmax, ROW, OGEE_BACKWARD_FROM_OUTPUT, "e^x / sum(e^x)")
  OGEE_ROWS(log_softmax, ROW, OGEE_BACKWARD_FROM_OUTPUT, "x - log(sum(e^x))")
  OGEE_ROWS(logsumexp, REDUCTION, OGEE_BACKWARD, "log(sum(e^x))")
  OGEE_ENTRY(prelu, PRELU, with(OGEE_FORWARD, &Plan::pair, &d::leak), "x for x > 0, else slope x")
  OGEE_ENTRY(dropout, DROPOUT, dropout(true), "0 with probability p, else x / (1 - p)", (p, probability, 0.5))
  OGEE_ENTRY(dropout_unscaled, DROPOUT, dropout(false), "0 with probability p, else x", (p, probability, 0.5))
};
// clang-format on

const Entry* find(const char* name) {
  const Entry* const entry = std::ranges::find_if(
      entries, [&](const Entry& candidate) { return std::strcmp(candidate.function.name, name) == 0; });
  return entry != std::end(entries) ? entry : nullptr;
}

ogee_status take_parameters(const Entry& entry, const ogee_request& request, Parameters& parameters) {
  const bool usual = request.parameter_count == 0;
  if (!usual && request.parameter_count != entry.function.parameter_count) {
    return OGEE_PARAMETER_COUNT;
  }
  if (!usual && request.parameters == nullptr) {
    return OGEE_NULL_POINTER;
  }
  ParameterCheck check;
  for (std::size_t i = 0; i < entry.function.parameter_count; ++i) {
    // Volatile, as g++ 12's vectoriser drops the rounding from (double)(float)x.
    const double given = usual ? entry.function.parameters[i].usual : request.parameters[i];
    const volatile auto rounded = static_cast<float>(given);
    parameters.values[i] = request.input_type == OGEE_F64 || request.output_type == OGEE_F64 ? given : rounded;
    check.require(entry.rules[i], parameters.values[i]);
  }
  return check.status();
}

ogee_status resolve(const ogee_request* request, Plan& plan) {
  if (request == nullptr || request->function == nullptr) {
    return OGEE_NULL_POINTER;
  }
  const Entry* const entry = find(request->function);
  if (entry == nullptr) {
    return OGEE_UNKNOWN_FUNCTION;
  }
  const ogee_status status =
      first_failure({std::max(request->input_type, request->output_type) <= OGEE_BF16 ? OGEE_OK : OGEE_UNKNOWN_TYPE,
                     request->direction <= OGEE_BACKWARD_FROM_OUTPUT ? OGEE_OK : OGEE_UNKNOWN_DIRECTION,
                     check_any_accuracy(request->accuracy), take_parameters(*entry, *request, plan.parameters)});
  if (status != OGEE_OK) {
    return status;
  }
  plan.form = entry->function.form;
  plan.direction = request->direction;
  plan.input_type = request->input_type;
  plan.output_type = request->output_type;
  plan.accuracy = request->accuracy;
  Binder binder(plan);
  entry->bind(binder);
  return binder.bound() ? OGEE_OK : OGEE_UNSUPPORTED;
}

// What an ogee_plan holds. The seal tells one that was resolved from one that was only zeroed or declared.
struct Sealed {
  Plan plan;
  const void* seal = entries;
};
static_assert(sizeof(Sealed) <= sizeof(ogee_plan) && std::is_trivially_copyable_v<Sealed>);

}  // namespace
}  // namespace ogee

const ogee_function* ogee_function_at(size_t index) {
  return index < std::size(ogee::entries) ? &ogee::entries[index].function : nullptr;
}

const ogee_function* ogee_find_function(const char* name) {
  const ogee::Entry* const entry = name != nullptr ? ogee::find(name) : nullptr;
  return entry != nullptr ? &entry->function : nullptr;
}

ogee_status ogee_resolve(const ogee_request* request, ogee_plan* plan) {
  ogee::Sealed sealed;
  const ogee_status status = plan != nullptr ? ogee::resolve(request, sealed.plan) : OGEE_NULL_POINTER;
  if (status == OGEE_OK) {
    *plan = {};
    std::memcpy(plan, &sealed, sizeof sealed);
  }
  return status;
}

ogee_status ogee_run(const ogee_plan* plan, const ogee_operands* operands, const ogee_parallel_for* parallel) {
  if (plan == nullptr || operands == nullptr) {
    return OGEE_NULL_POINTER;
  }
  ogee::Sealed sealed{{.backend = 0}};
  std::memcpy(static_cast<void*>(&sealed), plan, sizeof sealed);
  return sealed.seal == ogee::entries ? ogee::run(sealed.plan, *operands, parallel) : OGEE_UNRESOLVED_PLAN;
}

ogee_status ogee_apply(const ogee_request* request, const ogee_operands* operands, const ogee_parallel_for* parallel) {
  ogee_plan plan;
  const ogee_status status = ogee_resolve(request, &plan);
  return status == OGEE_OK ? ogee_run(&plan, operands, parallel) : status;
}
