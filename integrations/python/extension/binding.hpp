// From Python's arguments to a Call, and from its status to an exception. NumPy and PyTorch share this.
//
// A kernel's arguments are its inputs and then its settings, which ogee/_catalogue.py lists in order.
#pragma once

#include "call.hpp"
#include "python.hpp"

namespace ogee::python {

// `count` is that of the kernel's arguments, which must be all of them.
const Kernel& kernel_at(PyObject* index, std::size_t count);

// Needs the type and the views of the inputs. Checks their shapes, and fills in all but the outputs.
void prepare(Call& call, Arguments settings);

// The shape that an operand has in Python.
Dims shape_of(const Call& call, std::size_t operand);

// Checks the shape of a view that was just set, and gives a reduced one its axis back.
void accept(Call& call, std::size_t operand);

// Runs a call, without the GIL unless it is tiny. Raises any refusal but that of an overlap.
std::optional<ogee_status> run(const Call& call, const ogee_parallel_for* parallel);

bool import_numpy();

// The module's functions for each kind of array; _core.pyi describes them.
Object run_on_arrays(Arguments arguments);
Object attach_torch(Arguments arguments);
Object run_on_tensors(Arguments arguments);

}  // namespace ogee::python
