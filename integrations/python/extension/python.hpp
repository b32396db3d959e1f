// References and errors of Python's C interface, as C++ objects and exceptions.
#pragma once

#include <Python.h>

#include <memory>
#include <span>

namespace ogee::python {

using Arguments = std::span<PyObject* const>;

// Thrown once Python's error indicator is set.
struct Raised {};

template <class... Values>
[[noreturn]] void raise(PyObject* type, const char* format, Values... values) {
  PyErr_Format(type, format, values...);
  throw Raised{};
}

struct Release {
  void operator()(PyObject* object) const { Py_DECREF(object); }
};
using Object = std::unique_ptr<PyObject, Release>;

// Takes over a new reference, or passes on the error of the call that failed to make one.
inline Object own(PyObject* object) {
  if (object == nullptr) {
    throw Raised{};
  }
  return Object(object);
}

inline Object share(PyObject* object) { return Object(Py_NewRef(object)); }

template <class Item>
Object tuple_of(std::size_t size, const Item& item) {
  Object tuple = own(PyTuple_New(static_cast<Py_ssize_t>(size)));
  for (std::size_t i = 0; i < size; ++i) {
    PyTuple_SetItem(tuple.get(), static_cast<Py_ssize_t>(i), item(i).release());
  }
  return tuple;
}

}  // namespace ogee::python
