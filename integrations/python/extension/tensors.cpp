// Calls on PyTorch's CPU tensors and threads. Tensors are read through their Python methods, and the threads
// reached through two functions of PyTorch's stable C interface, so nothing of PyTorch is needed to build.
#include <array>

#include "binding.hpp"

namespace ogee::python {
namespace {

using RangeTask = void (*)(std::int64_t begin, std::int64_t end, void* context);

struct Torch {
  std::int32_t (*parallel_for)(std::int64_t begin, std::int64_t end, std::int64_t grain, RangeTask, void* context);
  std::int32_t (*get_num_threads)(std::uint32_t* threads);
  std::array<PyObject*, 4> dtypes;  // by ogee_type
  PyObject* dtype;                  // from here on, names of attributes
  PyObject* shape;
  PyObject* stride;
  PyObject* data_ptr;
} torch;

void run_on_threads(void* /*context*/, std::size_t count, ogee_task task, void* work) {
  std::pair job(task, work);
  const RangeTask run_range = [](std::int64_t begin, std::int64_t end, void* context) {
    const auto [each, of] = *static_cast<decltype(job)*>(context);
    for (std::int64_t index = begin; index < end; ++index) {
      each(of, index);
    }
  };
  torch.parallel_for(0, static_cast<std::int64_t>(count), 1, run_range, &job);
}

Object call_method(PyObject* tensor, PyObject* name) { return own(PyObject_CallMethodObjArgs(tensor, name, nullptr)); }

Dims read_dims(const Call& call, const Object& tuple) {
  const Py_ssize_t rank = PyTuple_Size(tuple.get());
  if (static_cast<std::size_t>(rank) > Dims::capacity) {
    raise(PyExc_ValueError, "%s: a tensor has more than %zu dimensions", call.kernel.name.c_str(), Dims::capacity);
  }
  Dims dims;
  for (Py_ssize_t axis = 0; axis < rank; ++axis) {
    dims.push_back(PyLong_AsSsize_t(PyTuple_GetItem(tuple.get(), axis)));
  }
  return dims;
}

void take_tensor(Call& call, std::size_t i, PyObject* tensor) {
  const Kernel& kernel = call.kernel;
  const Object dtype = own(PyObject_GetAttr(tensor, torch.dtype));
  if (i == 0) {
    const std::size_t type = std::ranges::find(torch.dtypes, dtype.get()) - torch.dtypes.begin();
    if (type == torch.dtypes.size()) {
      raise(PyExc_TypeError, "%s: %s has dtype %S, but must be float16, bfloat16, float32 or float64",
            kernel.name.c_str(), kernel.operands[0].name, dtype.get());
    }
    call.type = static_cast<ogee_type>(type);
  } else if (dtype.get() != torch.dtypes[call.type]) {
    raise(PyExc_TypeError, "%s: %s has dtype %S, but %s has %S", kernel.name.c_str(), kernel.operands[i].name,
          dtype.get(), kernel.operands[0].name, torch.dtypes[call.type]);
  }
  call.views[i] = {PyLong_AsVoidPtr(call_method(tensor, torch.data_ptr).get()),
                   read_dims(call, own(PyObject_GetAttr(tensor, torch.shape))),
                   read_dims(call, call_method(tensor, torch.stride))};
}

}  // namespace

Object attach_torch(Arguments arguments) {
  const auto name = [](const char* text) { return own(PyUnicode_InternFromString(text)).release(); };
  torch = {reinterpret_cast<decltype(torch.parallel_for)>(PyLong_AsVoidPtr(arguments[0])),
           reinterpret_cast<decltype(torch.get_num_threads)>(PyLong_AsVoidPtr(arguments[1])),
           {Py_NewRef(arguments[2]), Py_NewRef(arguments[3]), Py_NewRef(arguments[4]), Py_NewRef(arguments[5])},
           name("dtype"),
           name("shape"),
           name("stride"),
           name("data_ptr")};
  return share(Py_None);
}

Object run_on_tensors(Arguments arguments) {
  PyObject* const outputs = arguments[1];
  const Arguments own_arguments = arguments.subspan(2);
  Call call(kernel_at(arguments[0], own_arguments.size()));
  if (torch.parallel_for == nullptr) {
    raise(PyExc_RuntimeError, "%s: import ogee.torch first", call.kernel.name.c_str());
  }
  const std::size_t input_count = call.kernel.input_count;
  for (std::size_t i = 0; i < input_count; ++i) {
    take_tensor(call, i, own_arguments[i]);
  }
  prepare(call, own_arguments.subspan(input_count));
  for (std::size_t i = input_count; i < call.kernel.operands.size(); ++i) {
    take_tensor(call, i, own(PySequence_GetItem(outputs, static_cast<Py_ssize_t>(i - input_count))).get());
    accept(call, i);
  }
  std::uint32_t threads = 1;
  torch.get_num_threads(&threads);
  const ogee_parallel_for parallel{run_on_threads, nullptr, threads};
  return share(run(call, &parallel) == OGEE_OK ? Py_True : Py_False);
}

}  // namespace ogee::python
