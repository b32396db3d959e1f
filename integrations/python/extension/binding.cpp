#include "binding.hpp"

#include <cstring>

namespace ogee::python {
namespace {

constexpr const char* type_names[] = {"float32", "float64", "float16", "bfloat16"};
constexpr const char* accuracy_names[] = {"standard", "fast", "strict"};
constexpr std::size_t most_parameters = std::size(ogee_function{}.parameters);

std::size_t setting_count(const Kernel& kernel) {
  const std::size_t options = kernel.is(OGEE_FORM_DROPOUT) ? 2 : 1 + (kernel.has_axis() ? 1 : 0);
  return options + (kernel.is(OGEE_FORM_REDUCTION) ? 1 : 0) + kernel.function->parameter_count;
}

// Replaces the error of a failed conversion, which does not say what was being converted.
void check_conversion(const Call& call, const char* name, const char* wanted, PyObject* value) {
  if (PyErr_Occurred() != nullptr) {
    PyObject* const type = PyErr_ExceptionMatches(PyExc_OverflowError) != 0 ? PyExc_ValueError : PyExc_TypeError;
    PyErr_Clear();
    raise(type, "%s: %s must be %s, not %.80R", call.kernel.name.c_str(), name, wanted, value);
  }
}

std::uint64_t read_unsigned(const Call& call, const char* name, PyObject* value) {
  const Object integer(PyNumber_Index(value));
  const std::uint64_t result = integer ? PyLong_AsUnsignedLongLong(integer.get()) : 0;
  check_conversion(call, name, "an integer from 0 to 2**64 - 1", value);
  return result;
}

void read_axis(Call& call, PyObject* value) {
  const Index axis = PyNumber_AsSsize_t(value, nullptr);
  check_conversion(call, "axis", "an integer", value);
  if (call.kernel.is(OGEE_FORM_PRELU) && call.views[1].shape.product() == 1) {
    return;
  }
  const auto rank = static_cast<Index>(call.views[0].shape.size());
  if (axis < -rank || axis >= rank) {
    // Both an IndexError and a ValueError.
    const Object error = own(PyObject_GetAttrString(own(PyImport_ImportModule("numpy.exceptions")).get(), "AxisError"));
    raise(error.get(), "%s: axis %R is out of range for %zd dimensions", call.kernel.name.c_str(), value, rank);
  }
  call.axis = axis < 0 ? axis + rank : axis;
}

ogee_accuracy read_accuracy(const Call& call, PyObject* value) {
  for (unsigned tier = 0; tier < std::size(accuracy_names) && PyUnicode_Check(value); ++tier) {
    if (PyUnicode_CompareWithASCIIString(value, accuracy_names[tier]) == 0) {
      return static_cast<ogee_accuracy>(tier);
    }
  }
  raise(PyExc_ValueError, "%s: accuracy must be 'standard', 'fast' or 'strict', not %.80R", call.kernel.name.c_str(),
        value);
}

[[noreturn]] void refuse(const Call& call, ogee_status status) {
  const char* const name = call.kernel.name.c_str();
  if (status == OGEE_UNSUPPORTED) {
    raise(PyExc_ValueError, "%s: there is no kernel for %s with accuracy '%s'", name, type_names[call.type],
          accuracy_names[call.accuracy]);
  }
  raise(PyExc_ValueError, "%s: %s", name,
        status == OGEE_BAD_PARAMETER ? "slopes must be finite" : ogee_status_message(status));
}

[[noreturn]] void refuse_parameters(const Call& call, Arguments given) {
  const ogee_function& function = *call.kernel.function;
  Object message = own(PyUnicode_FromFormat("%s:", call.kernel.name.c_str()));
  for (std::size_t i = 0; i < given.size(); ++i) {
    message = own(PyUnicode_FromFormat("%U%s %s=%S must be %s", message.get(), i == 0 ? "" : ",",
                                       function.parameters[i].name, given[i], requirement(function, i).c_str()));
  }
  raise(PyExc_ValueError, "%U%s", message.get(), call.type == OGEE_F64 ? "" : " (once rounded to float32)");
}

// All that a plan depends on. It has no padding, and is compared by its bits so that -0 is not +0.
struct PlanKey {
  double parameters[most_parameters];
  const char* isa;
  ogee_type type;
  ogee_accuracy accuracy;
};

// Resolving searches the catalogue by name, so each kernel keeps its last plan. The GIL guards them.
void resolve(Call& call, Arguments parameters) {
  static std::vector<std::pair<PlanKey, ogee_plan>> plans(kernels().size());
  const ogee_function& function = *call.kernel.function;
  PlanKey key{{}, ogee_active_isa(), call.type, call.accuracy};
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    key.parameters[i] = PyFloat_AsDouble(parameters[i]);
    check_conversion(call, function.parameters[i].name, "a real number", parameters[i]);
  }
  auto& [last_key, plan] = plans[&call.kernel - kernels().data()];
  if (std::memcmp(&key, &last_key, sizeof key) != 0) {  // NOLINT(bugprone-suspicious-memory-comparison)
    const ogee_request request{function.name, call.type,      call.type,        call.kernel.direction,
                               call.accuracy, key.parameters, parameters.size()};
    const ogee_status status = ogee_resolve(&request, &plan);
    if (status == OGEE_BAD_PARAMETER) {
      refuse_parameters(call, parameters);
    }
    if (status != OGEE_OK) {
      refuse(call, status);
    }
    last_key = key;
  }
  call.plan = plan;
}

Object as_tuple(const Dims& dims) {
  return tuple_of(dims.size(), [&](std::size_t axis) { return own(PyLong_FromSsize_t(dims[axis])); });
}

}  // namespace

const Kernel& kernel_at(PyObject* index, std::size_t count) {
  const std::size_t at = PyLong_AsSize_t(index);
  if (at >= kernels().size() || count != kernels()[at].input_count + setting_count(kernels()[at])) {
    raise(PyExc_TypeError, "no kernel has that index and %zu arguments", count);
  }
  return kernels()[at];
}

void prepare(Call& call, Arguments settings) {
  const Kernel& kernel = call.kernel;
  const bool dropout = kernel.is(OGEE_FORM_DROPOUT);
  auto next = settings.begin();
  if (dropout) {
    call.seed = read_unsigned(call, "seed", *next++);
    call.offset = read_unsigned(call, "offset", *next++);
  } else {
    call.accuracy = read_accuracy(call, settings.back());
  }
  if (kernel.has_axis()) {
    read_axis(call, *next++);
  }
  if (kernel.is(OGEE_FORM_REDUCTION)) {
    call.keepdims = PyObject_IsTrue(*next) != 0;
    check_conversion(call, "keepdims", "a truth value", *next++);
  }
  if (!kernel.is(OGEE_FORM_PRELU)) {  // which goes through its direct calls
    resolve(call, {next, kernel.function->parameter_count});
  }
  // Dropout numbers the elements in C order, so that the mask does not depend on the layout.
  call.order = dropout ? c_order(call.views[0].shape.size()) : memory_order(call.views[0]);
  for (std::size_t i = 1; i < kernel.input_count; ++i) {
    accept(call, i);
  }
}

Dims shape_of(const Call& call, std::size_t operand) {
  const Extent extent = call.kernel.operands[operand].extent;
  Dims shape;
  if (extent == Extent::channels) {
    shape.push_back(call.axis ? call.views[0].shape[*call.axis] : 1);
    return shape;
  }
  shape = call.views[0].shape;
  if (extent == Extent::reduced && call.axis) {
    shape.erase(*call.axis);
    if (call.keepdims) {
      shape.insert(*call.axis, 1);
    }
  }
  return shape;
}

void accept(Call& call, std::size_t operand) {
  const Operand& described = call.kernel.operands[operand];
  View& view = call.views[operand];
  if (const Dims wanted = shape_of(call, operand); view.shape != wanted) {
    raise(PyExc_ValueError, "%s: %s has shape %R, but must have shape %R", call.kernel.name.c_str(),
          operand < call.kernel.input_count ? described.name : "out", as_tuple(view.shape).get(),
          as_tuple(wanted).get());
  }
  if (described.extent == Extent::reduced && call.axis && !call.keepdims) {
    view.shape.insert(*call.axis, 1);
    view.strides.insert(*call.axis, 0);
  }
}

std::optional<ogee_status> run(const Call& call, const ogee_parallel_for* parallel) {
  constexpr Index tiny = 500;  // as in NumPy: waiting to get the GIL back would cost more than the work
  PyThreadState* const state = call.views[0].shape.product() > tiny ? PyEval_SaveThread() : nullptr;
  const std::optional<ogee_status> status = call.run(parallel);
  if (state != nullptr) {
    PyEval_RestoreThread(state);
  }
  if (status && *status != OGEE_OK && *status != OGEE_OVERLAP) {
    refuse(call, *status);
  }
  return status;
}

}  // namespace ogee::python
