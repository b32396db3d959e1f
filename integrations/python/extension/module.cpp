// The module ogee._core, which _core.pyi describes.
#include <new>

#include "binding.hpp"

namespace ogee::python {
namespace {

Object text(const char* value) { return own(PyUnicode_FromString(value)); }

Object describe(const Kernel& kernel) {
  const ogee_function& function = *kernel.function;
  const auto names = [&](std::size_t begin, std::size_t end) {
    return tuple_of(end - begin, [&](std::size_t i) { return text(kernel.operands[begin + i].name); });
  };
  const Object parameters = tuple_of(function.parameter_count, [&](std::size_t i) {
    const ogee_parameter& parameter = function.parameters[i];
    return own(Py_BuildValue("sds", parameter.name, parameter.usual, requirement(function, i).c_str()));
  });
  return own(Py_BuildValue("sssIOOO", kernel.name.c_str(), function.name, function.formula, function.form,
                           names(0, kernel.input_count).get(), names(kernel.input_count, kernel.operands.size()).get(),
                           parameters.get()));
}

Object describe_kernels(Arguments /*none*/) {
  return tuple_of(kernels().size(), [](std::size_t i) { return describe(kernels()[i]); });
}

Object version(Arguments /*none*/) { return text(ogee_version()); }

Object active_isa(Arguments /*none*/) { return text(ogee_active_isa()); }

Object supported_isas(Arguments /*none*/) {
  std::size_t count = 0;
  while (ogee_supported_isa(count) != nullptr) {
    ++count;
  }
  return tuple_of(count, [](std::size_t i) { return text(ogee_supported_isa(i)); });
}

Object set_isa(Arguments arguments) {
  const char* name = nullptr;
  if (PyArg_Parse(arguments[0], "s:set_isa", &name) == 0) {
    throw Raised{};
  }
  if (const ogee_status status = ogee_set_isa(name); status != OGEE_OK) {
    raise(PyExc_ValueError, "set_isa(%R): %s", arguments[0], ogee_status_message(status));
  }
  return share(Py_None);
}

constexpr Py_ssize_t any_number = PY_SSIZE_T_MAX;

template <Object (*function)(Arguments), Py_ssize_t fewest, Py_ssize_t most>
PyObject* guarded(PyObject* /*module*/, PyObject* const* arguments, Py_ssize_t count) {
  try {
    if (count < fewest || count > most) {
      raise(PyExc_TypeError, "expected %zd arguments, got %zd", fewest, count);
    }
    return function({arguments, static_cast<std::size_t>(count)}).release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  }
}

template <Object (*function)(Arguments), Py_ssize_t fewest = 0, Py_ssize_t most = fewest>
PyMethodDef method(const char* name, const char* doc = nullptr) {
  // The step through void (*)() is how Python's own modules make this cast.
  const auto erased = reinterpret_cast<void (*)()>(guarded<function, fewest, most>);
  return {name, reinterpret_cast<PyCFunction>(erased), METH_FASTCALL, doc};
}

}  // namespace
}  // namespace ogee::python

PyMODINIT_FUNC PyInit__core() {  // NOLINT(bugprone-reserved-identifier): Python chooses the name
  using namespace ogee::python;
  static PyMethodDef methods[] = {
      method<describe_kernels>("describe_kernels"),
      method<run_on_arrays, 2, any_number>("run_on_arrays"),
      method<attach_torch, 6>("attach_torch"),
      method<run_on_tensors, 2, any_number>("run_on_tensors"),
      method<version>("version"),
      method<active_isa>("active_isa", "active_isa()\n--\n\nThe name of the back end in use."),
      method<supported_isas>("supported_isas", "supported_isas()\n--\n\nThe back ends that run here, best first."),
      method<set_isa, 1>("set_isa", "set_isa(name, /)\n--\n\nSwitches all threads to the named back end."),
      {}};
  static PyModuleDef definition{
      PyModuleDef_HEAD_INIT, "ogee._core", nullptr, -1, methods, nullptr, nullptr, nullptr, nullptr};
  return import_numpy() ? PyModule_Create(&definition) : nullptr;
}
