// Calls on NumPy arrays. They are not ufunc loops, so NumPy never reads the floating-point flags they leave.
#include "binding.hpp"

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>

namespace ogee::python {
namespace {

PyArrayObject* as_array(PyObject* object) { return reinterpret_cast<PyArrayObject*>(object); }
PyArrayObject* as_array(const Object& object) { return as_array(object.get()); }

// Aligned, and in this machine's byte order.
bool is_behaved(PyObject* array) { return PyArray_ISBEHAVED_RO(as_array(array)); }

class ArrayCall {
 public:
  ArrayCall(const Kernel& kernel, Arguments arguments) : call_(kernel), name_(kernel.name.c_str()) {
    for (std::size_t i = 0; i < kernel.input_count; ++i) {
      take_input(i, arguments[i]);
    }
    prepare(call_, arguments.subspan(kernel.input_count));
  }

  Object compute(PyObject* out) {
    const std::size_t first = call_.kernel.input_count;
    const std::size_t count = call_.kernel.operands.size() - first;
    const bool packed = PyTuple_Check(out) && PyTuple_Size(out) == static_cast<Py_ssize_t>(count);
    if (count > 1 && !packed && out != Py_None) {
      raise(PyExc_TypeError, "%s: out must be a tuple of %zu arrays", name_, count);
    }
    for (std::size_t k = 0; k < count; ++k) {
      take_output(first + k, packed ? PyTuple_GetItem(out, static_cast<Py_ssize_t>(k)) : out);
    }
    run_with_fewest_copies();
    return count == 1 ? result(first) : tuple_of(count, [&](std::size_t k) { return result(first + k); });
  }

 private:
  void refuse_masked(PyObject* object, const char* name) const {
    if (!PyArray_CheckExact(object) && PyObject_HasAttrString(object, "mask") != 0) {
      raise(PyExc_TypeError, "%s: %s is a masked array, whose mask would be ignored", name_, name);
    }
  }

  void check_dtype(PyObject* array, const char* name) const {
    if (PyArray_TYPE(as_array(array)) != dtype_) {
      raise(PyExc_TypeError, "%s: %s has dtype %S, but %s has %S", name_, name, PyArray_DESCR(as_array(array)),
            call_.kernel.operands[0].name, PyArray_DESCR(as_array(arrays_[0])));
    }
  }

  void choose_type(PyObject* array, const char* name) {
    dtype_ = PyArray_TYPE(as_array(array));
    if (dtype_ == NPY_DOUBLE) {
      call_.type = OGEE_F64;
    } else if (dtype_ == NPY_HALF) {
      call_.type = OGEE_F16;
    } else if (dtype_ != NPY_FLOAT) {
      raise(PyExc_TypeError, "%s: %s has dtype %S, but must be float16, float32 or float64", name_, name,
            PyArray_DESCR(as_array(array)));
    }
  }

  // Python's own numbers have no dtype to respect, and take the call's.
  Object to_array(PyObject* object) const {
    Object array = own(PyArray_FROM_O(object));
    const bool untyped = PyObject_HasAttrString(object, "dtype") == 0 && PyObject_CheckBuffer(object) == 0;
    const bool real = PyArray_ISINTEGER(as_array(array)) || PyArray_ISFLOAT(as_array(array));
    return untyped && real ? own(PyArray_FROM_OTF(array.get(), dtype_, NPY_ARRAY_FORCECAST)) : std::move(array);
  }

  void take_input(std::size_t i, PyObject* object) {
    const char* const name = call_.kernel.operands[i].name;
    Object array = PyArray_Check(object) ? share(object) : to_array(object);
    refuse_masked(array.get(), name);
    if (i == 0) {
      choose_type(array.get(), name);
    }
    check_dtype(array.get(), name);
    const bool readable = is_behaved(array.get());
    hold(i, readable ? std::move(array) : own(PyArray_FROM_OTF(array.get(), dtype_, NPY_ARRAY_ALIGNED)));
  }

  void take_output(std::size_t i, PyObject* out) {
    if (out == Py_None) {
      replace(i);
      return;
    }
    if (!PyArray_Check(out)) {
      raise(PyExc_TypeError, "%s: out must be a NumPy array, not %R", name_, Py_TYPE(out));
    }
    refuse_masked(out, "out");
    check_dtype(out, "out");
    if (!PyArray_ISWRITEABLE(as_array(out))) {
      raise(PyExc_ValueError, "%s: out is read-only", name_);
    }
    given_[i] = out;
    hold(i, share(out));
    accept(call_, i);
    if (!is_behaved(out)) {
      replace(i);
    }
  }

  void hold(std::size_t i, Object array) {
    arrays_[i] = std::move(array);
    PyArrayObject* const held = as_array(arrays_[i]);
    View& view = call_.views[i];
    view.data = PyArray_DATA(held);
    view.shape = view.strides = Dims();
    for (int axis = 0; axis < PyArray_NDIM(held); ++axis) {
      view.shape.push_back(PyArray_DIM(held, axis));
      view.strides.push_back(PyArray_STRIDE(held, axis) >> size_shift(call_.type));
    }
  }

  // Gives an operand a new array that is dense in the call's order, and copies an input into it.
  void replace(std::size_t i) {
    const Dims shape = shape_of(call_, i);
    // NumPy is quicker to make up the strides of C order than to check them.
    const bool in_c_order = std::ranges::is_sorted(call_.order);
    Dims strides = in_c_order ? Dims() : dense_strides(shape, order_of(call_, call_.kernel.operands[i].extent));
    std::ranges::for_each(strides, [&](Index& stride) { stride <<= size_shift(call_.type); });
    Object array = own(PyArray_New(&PyArray_Type, static_cast<int>(shape.size()), shape.begin(), dtype_,
                                   in_c_order ? nullptr : strides.begin(), nullptr, 0, 0, nullptr));
    if (i < call_.kernel.input_count) {
      copy(arrays_[i].get(), array.get());
    }
    hold(i, std::move(array));
    accept(call_, i);
  }

  // The call's order, for an operand as Python sees it.
  static Dims order_of(const Call& call, Extent extent) {
    if (extent == Extent::channels) {
      return c_order(1);
    }
    Dims order = call.order;
    if (extent == Extent::reduced && call.axis && !call.keepdims) {
      order.erase(std::ranges::find(order, *call.axis) - order.begin());
      std::ranges::for_each(order, [&](Index& axis) { axis -= axis > call.axis ? 1 : 0; });
    }
    return order;
  }

  static void copy(PyObject* from, PyObject* to) {
    if (PyArray_CopyInto(as_array(to), as_array(from)) != 0) {
      throw Raised{};
    }
  }

  // A refused call has written nothing, so it can be made again with copies of what stood in its way.
  void run_with_fewest_copies() {
    for (std::optional<ogee_status> status = run(call_, nullptr); status != OGEE_OK; status = run(call_, nullptr)) {
      bool replaced = false;
      for (std::size_t i = 0; i < call_.kernel.operands.size(); ++i) {
        if (status ? arrays_[i].get() == given_[i] : !call_.is_dense(i)) {
          replace(i);
          replaced = true;
        }
      }
      if (!replaced) {
        raise(PyExc_SystemError, "%s: dense arrays of its own were refused", name_);
      }
    }
  }

  Object result(std::size_t i) {
    if (given_[i] == nullptr) {
      return own(PyArray_Return(as_array(arrays_[i].release())));
    }
    if (given_[i] != arrays_[i].get()) {
      copy(arrays_[i].get(), given_[i]);
    }
    return share(given_[i]);
  }

  Call call_;
  const char* name_;
  int dtype_ = NPY_DOUBLE;
  Object arrays_[most_operands];      // those that the views look at
  PyObject* given_[most_operands]{};  // the caller's outputs
};

}  // namespace

bool import_numpy() { return PyArray_ImportNumPyAPI() == 0; }

Object run_on_arrays(Arguments arguments) {
  const Arguments own_arguments = arguments.subspan(2);
  return ArrayCall(kernel_at(arguments[0], own_arguments.size()), own_arguments).compute(arguments[1]);
}

}  // namespace ogee::python
