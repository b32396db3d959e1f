from collections.abc import Sequence
from typing import Any

def describe_kernels() -> tuple[
    tuple[str, str, str, int, tuple[str, ...], tuple[str, ...], tuple[tuple[str, float, str], ...]], ...
]:
    """Each kernel's name, function, formula, form, inputs, outputs and parameters."""

def run_on_arrays(kernel: int, out: object, /, *arguments: object) -> Any:
    """The result of a kernel on NumPy arrays, or a tuple of two."""

def attach_torch(
    parallel_for: int, get_num_threads: int, f32: object, f64: object, f16: object, bf16: object, /
) -> None:
    """Takes the addresses of two of PyTorch's C functions, and its dtypes."""

def run_on_tensors(kernel: int, outputs: Sequence[object], /, *arguments: object) -> bool:
    """Runs a kernel on plain CPU tensors. False, with nothing written, if their layouts do not fit together."""

def version() -> str: ...
def active_isa() -> str: ...
def supported_isas() -> tuple[str, ...]: ...
def set_isa(name: str, /) -> None: ...
