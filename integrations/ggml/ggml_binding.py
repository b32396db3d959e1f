"""As much of ggml's public C interface as the tests and timings need.

OGEE_GGML_LIBRARIES names the folder of libggml-base and libggml-cpu, and GGML_BACKEND_PATH ogee's back end.
"""

import ctypes
import os
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_float, c_int, c_int64, c_size_t, c_void_p
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Tensor = c_void_p

TYPES: dict[Any, int] = {np.float32: 0, np.float16: 1, ml_dtypes.bfloat16: 30}
GRAPH_SIZE = 2048

# Global, as in a program that links them: the back end finds ggml's functions there.
for library in ("base", "cpu"):
    ctypes.CDLL(f"{os.environ['OGEE_GGML_LIBRARIES']}/libggml-{library}.so", ctypes.RTLD_GLOBAL)


class Pointer(c_void_p):
    """ctypes turns a result into an int unless its type is a subclass."""


class InitParameters(ctypes.Structure):
    _fields_ = (("mem_size", c_size_t), ("mem_buffer", c_void_p), ("no_alloc", c_bool))


def call(name: str, *arguments: Any, returns: Any = Pointer) -> Any:
    """Calls ggml_NAME. A float goes as a C float, and an int fills its register, which suits every integer type."""
    function = ctypes.CDLL(None)[f"ggml_{name}"]
    function.restype = returns
    wrappers: dict[type, Any] = {float: c_float, int: c_int64}
    return function(*(wrappers[type(value)](value) if type(value) in wrappers else value for value in arguments))


@cache
def backend(name: str) -> Pointer:
    if name == "CPU":
        return Pointer(call("backend_cpu_init").value)
    load = ctypes.CDLL(os.environ["GGML_BACKEND_PATH"]).ggml_backend_init
    load.restype = Pointer
    registry = load()
    if not registry:
        raise RuntimeError("the back end refused this ggml")
    return Pointer(call("backend_dev_init", call("backend_reg_dev_get", registry, 0), None).value)


class Graph:
    """The graph that `build` makes, under ggml's scheduler, set up as llama.cpp does it."""

    def __init__(self, build: Callable[["Graph"], Tensor], *, ogee: bool, threads: int, force: bool = False) -> None:
        """With `force`, ogee runs the tensors in `watched` whether or not it claims them."""
        self.context = call("init", InitParameters(1 << 21, None, True))
        self.constants = call("init", InitParameters(1 << 18, None, True))
        self.contents: list[tuple[Tensor, Array]] = []
        self.watched: list[Tensor] = []
        self.output = build(self)
        self.graph = self.op("new_graph")
        call("build_forward_expand", self.graph, self.output)

        self.buffer = call("backend_alloc_ctx_tensors", self.constants, backend("CPU"))
        for tensor, array in self.contents:
            call("backend_tensor_set", tensor, c_void_p(array.ctypes.data), 0, array.nbytes)
        self.backends = [backend("ogee"), backend("CPU")] if ogee else [backend("CPU")]
        for each in self.backends:
            registry = call("backend_dev_backend_reg", call("backend_get_device", each))
            address = call("backend_reg_get_proc_address", registry, b"ggml_backend_set_n_threads")
            ctypes.CFUNCTYPE(None, c_void_p, c_int)(address.value)(each, threads)
        array_of = (c_void_p * len(self.backends))(*self.backends)
        self.scheduler = call("backend_sched_new", array_of, None, len(self.backends), GRAPH_SIZE, False, True)
        for tensor in self.watched if force else ():
            call("backend_sched_set_tensor_backend", self.scheduler, tensor, backend("ogee"))
        if not call("backend_sched_alloc_graph", self.scheduler, self.graph, returns=c_bool):
            raise MemoryError

    def __del__(self) -> None:
        call("backend_sched_free", self.scheduler)
        call("backend_buffer_free", self.buffer)
        call("free", self.constants)
        call("free", self.context)

    def tensor(self, array: Array) -> Tensor:
        shape = (c_int64 * array.ndim)(*reversed(array.shape))
        tensor: Tensor = call("new_tensor", self.constants, TYPES[array.dtype.type], array.ndim, shape)
        self.contents.append((tensor, np.ascontiguousarray(array)))
        return tensor

    def op(self, name: str, *arguments: Any) -> Tensor:
        result: Tensor = call(name, self.context, *arguments)
        return result

    def watch(self, name: str, *arguments: Any) -> Tensor:
        self.watched.append(self.op(name, *arguments))
        return self.watched[-1]

    def places(self) -> set[str]:
        """The back ends to which the scheduler gave the watched tensors."""
        found = (call("backend_sched_get_tensor_backend", self.scheduler, tensor) for tensor in self.watched)
        return {call("backend_name", each, returns=c_char_p).decode() for each in found}

    def runner(self) -> Callable[[], None]:
        compute = ctypes.CDLL(None).ggml_backend_sched_graph_compute

        def run() -> None:
            if compute(self.scheduler, self.graph) != 0:
                raise RuntimeError("ggml failed to compute the graph")

        return run

    def result(self, dtype: Any = np.float32) -> Array:
        """Computes the graph. The result is flat, and widened to f64."""
        self.runner()()
        result = np.empty(call("nelements", self.output, returns=c_int64), dtype)
        call("backend_tensor_get", self.output, c_void_p(result.ctypes.data), 0, result.nbytes)
        return result.astype(np.float64)
