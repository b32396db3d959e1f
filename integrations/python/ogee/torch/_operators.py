"""Each kernel as an operator of torch.ops.ogee, and a way around the dispatcher for calls that do not need it."""

import ctypes
import json
from typing import Any

import torch
from torch import Tensor
from torch._C import _are_functorch_transforms_active, _len_torch_dispatch_stack
from torch.autograd import forward_ad
from torch.compiler import is_compiling
from torch.overrides import has_torch_function

from ogee._catalogue import KERNELS, Form, Kernel
from ogee._core import attach_torch, run_on_tensors

_PLAIN = (Tensor, torch.nn.Parameter)
# torch.jit.trace is on its way out of PyTorch.
_is_tracing = getattr(torch._C, "_is_tracing", lambda: False)


def _attach() -> None:
    if torch.__version__ < "2.10":  # a TorchVersion, which compares as a version
        raise ImportError(f"ogee.torch needs PyTorch 2.10 or later, not {torch.__version__}")
    # A symbol is also looked for in the libraries that this one loads.
    library = ctypes.CDLL(torch._C.__file__)
    parallel_for, get_num_threads = (
        ctypes.cast(function, ctypes.c_void_p).value or 0
        for function in (library.torch_parallel_for, library.torch_get_num_threads)
    )
    attach_torch(parallel_for, get_num_threads, torch.float32, torch.float64, torch.float16, torch.bfloat16)


def draw_seed() -> Tensor:
    """A seed from PyTorch's generator. As a tensor, it is drawn afresh by each run of a compiled graph."""
    return torch.randint(2**63 - 1, (), device="cpu")


def _needs_dispatcher(inputs: tuple[Any, ...]) -> bool:
    """Whether anything records, transforms or redirects operators, or an input is more than plain memory."""
    if forward_ad._current_level >= 0:  # the operator would drop the tangents without a word
        raise NotImplementedError("ogee.torch has no forward-mode derivatives")
    if is_compiling() or _len_torch_dispatch_stack() or _are_functorch_transforms_active() or _is_tracing():
        return True
    for x in inputs:
        if type(x) not in _PLAIN or not x.is_cpu or (x.requires_grad and torch.is_grad_enabled()) or x.is_neg():
            return True
    return has_torch_function(inputs)


def _schema(kernel: Kernel) -> str:
    types = {"Accuracy": "str"}
    arguments = [f"Tensor {name}" for name in kernel.inputs] + [
        "Tensor seed" if name == "seed" else f"{types.get(kind, kind)} {name}={_literal(default)}"
        for name, kind, default, *_ in kernel.settings
    ]
    return f"({', '.join(arguments)}) -> " + ("Tensor" if len(kernel.outputs) == 1 else "(Tensor, Tensor)")


def _literal(value: object) -> str:
    return json.dumps(value) if isinstance(value, str) else repr(value)


class Operator:
    """A kernel on tensors. Its methods take the kernel's inputs and then its settings."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.input_count = len(kernel.inputs)
        # As in PyTorch's own operators, a softmax is contiguous. So is dropout, which counts in C order.
        keeps_layout = kernel.form in (Form.ELEMENTWISE, Form.GATED, Form.PRELU)
        self.memory_format = torch.preserve_format if keeps_layout else torch.contiguous_format
        self.has_plain_output = keeps_layout and len(kernel.outputs) == 1

        definition = torch.library.custom_op(
            f"ogee::{kernel.name}",
            lambda *arguments: self._compute(self._with_defaults(arguments)),
            mutates_args=(),
            device_types="cpu",
            schema=_schema(kernel),
        )
        definition.register_fake(lambda *arguments: _unpacked(self._allocate(self._with_defaults(arguments))))
        if kernel.is_forward:
            definition.register_autograd(self._backward, setup_context=self._save)
        self.op = getattr(torch.ops.ogee, kernel.name).default

    def apply(self, *arguments: Any) -> Any:
        # A trip through the dispatcher and back into Python costs more than the GELU of one token.
        if _needs_dispatcher(arguments[: self.input_count]):
            return self.op(*arguments)
        return self._compute(arguments)

    def overwrite(self, x: Tensor, *settings: Any) -> Tensor:
        if _needs_dispatcher((x,)):
            return x.copy_(self.op(x.clone(), *settings))  # backward needs the old values
        if not run_on_tensors(self.kernel.index, (x,), x, *settings):
            return x.copy_(self._compute((x, *settings)))
        torch.autograd.graph.increment_version(x)
        return x

    def _with_defaults(self, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        """The dispatcher leaves out the last arguments where they have their default values."""
        missing = self.kernel.settings[len(arguments) - self.input_count :]
        return (*arguments, *(setting.default for setting in missing))

    def _allocate(self, arguments: tuple[Any, ...]) -> list[Tensor]:
        x, kernel = arguments[0], self.kernel
        if self.has_plain_output:
            return [torch.empty_like(x)]
        if kernel.form == Form.REDUCTION and kernel.is_forward:
            shape, (dim, keepdim) = list(x.shape), arguments[1:3]
            dim %= max(x.dim(), 1)
            shape[dim : dim + 1] = [1] if keepdim else []
            return [x.new_empty(shape)]
        models = {"d_slopes": arguments[1]}
        return [torch.empty_like(models.get(name, x), memory_format=self.memory_format) for name in kernel.outputs]

    def _compute(self, arguments: tuple[Any, ...]) -> Any:
        outputs = self._allocate(arguments)
        if not run_on_tensors(self.kernel.index, outputs, *arguments):
            inputs = [self._laid_out(x, arguments[0]) for x in arguments[: self.input_count]]
            if not run_on_tensors(self.kernel.index, outputs, *inputs, *arguments[self.input_count :]):
                raise SystemError(f"{self.kernel.name}: dense tensors of its own were refused")
        return _unpacked(outputs)

    def _laid_out(self, x: Tensor, first: Tensor) -> Tensor:
        """An input in the layout of the outputs."""
        if x.shape != first.shape:
            return x.contiguous()
        dense = torch.empty_like(first, memory_format=self.memory_format)
        return x if x.stride() == dense.stride() else dense.copy_(x)

    def _save(self, ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        backward = KERNELS[f"{self.kernel.name}_backward"]
        tensors = dict(zip(self.kernel.inputs, inputs, strict=False), y=output)
        settings = inputs[self.input_count :]
        # dy is the last input of every backward kernel. Dropout's seed is its first setting.
        seeds = [setting for setting in settings if isinstance(setting, Tensor)]
        ctx.save_for_backward(*(tensors[name] for name in backward.inputs[:-1]), *seeds)
        ctx.settings = settings[len(seeds) :]

    def _backward(self, ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        backward = OPERATORS[f"{self.kernel.name}_backward"]
        saved, count = ctx.saved_tensors, backward.input_count - 1
        result = backward.apply(*saved[:count], dy, *saved[count:], *ctx.settings)
        gradients = result if isinstance(result, tuple) else (result,)
        return (*gradients, *[None] * (len(ctx.needs_input_grad) - len(gradients)))


def _unpacked(outputs: list[Tensor]) -> Tensor | tuple[Tensor, ...]:
    return outputs[0] if len(outputs) == 1 else tuple(outputs)


_attach()
OPERATORS = {name: Operator(kernel) for name, kernel in KERNELS.items()}
