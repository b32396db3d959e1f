"""ogee.torch's functions and operators, against PyTorch's own and through its own checks."""

import math
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Any

import ogee.torch as ot
import pytest
import torch
from ogee._catalogue import KERNELS, Form
from torch import Tensor
from torch.autograd import forward_ad, gradcheck
from torch.fx.experimental.proxy_tensor import make_fx
from torch.nn import functional as F
from torch.testing import assert_close

DTYPES = [torch.float16, torch.bfloat16, torch.float32, torch.float64]
FORWARD = [name for name, kernel in KERNELS.items() if kernel.is_forward]
ONE_OF_EACH_FORM = ["elu", "swiglu_clamped", "softmax", "logsumexp", "prelu", "dropout"]
Function = Callable[..., Tensor]


@pytest.fixture(autouse=True)
def seeded() -> None:
    torch.manual_seed(0)


@pytest.fixture
def restored_threads() -> Iterator[None]:
    threads = torch.get_num_threads()
    yield
    torch.set_num_threads(threads)


def inputs_for(name: str, shape: tuple[int, ...], dtype: torch.dtype = torch.float32) -> list[Tensor]:
    """Within every function's domain. PReLU's channels are along dim 1."""
    low = 0.05 if name == "logit" else -0.9
    shapes = [shape[1:2] if operand == "slopes" else shape for operand in KERNELS[name].inputs]
    return [torch.empty(each, dtype=dtype).uniform_(low, 0.9).requires_grad_() for each in shapes]


def repeatable(name: str, **settings: Any) -> Function:
    def function(*inputs: Tensor) -> Tensor:
        torch.manual_seed(1)  # for dropout
        return getattr(ot, name)(*inputs, **settings)

    return function


def value_and_gradients(function: Function, inputs: list[Tensor]) -> list[Tensor]:
    y = function(*inputs)
    dy = (torch.arange(y.numel()) % 7 - 3).reshape(y.shape).to(y.dtype)
    return [y, *torch.autograd.grad(y, inputs, dy)]


COUNTERPARTS: list[tuple[str, dict[str, Any], Function]] = [
    ("gelu", {}, F.gelu),
    ("gelu_tanh", {}, lambda x: F.gelu(x, approximate="tanh")),
    ("silu", {}, F.silu),
    ("elu", {"alpha": 0.5}, lambda x: F.elu(x, 0.5)),
    ("swiglu", {}, lambda gate, up: F.silu(gate) * up),
    ("prelu", {}, F.prelu),
    ("softmax", {}, lambda x: x.softmax(-1)),
    ("softmax", {"dim": 1}, lambda x: x.softmax(1)),
    ("log_softmax", {"dim": 0}, lambda x: x.log_softmax(0)),
    ("logsumexp", {}, lambda x: x.logsumexp(-1)),
    ("logsumexp", {"dim": 1, "keepdim": True}, lambda x: x.logsumexp(1, keepdim=True)),
]


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
@pytest.mark.parametrize(("name", "settings", "theirs"), COUNTERPARTS, ids=[row[0] for row in COUNTERPARTS])
def test_agrees_with_pytorch(name: str, settings: dict[str, Any], theirs: Function, dtype: torch.dtype) -> None:
    inputs = inputs_for(name, (3, 6, 35), dtype)
    got = value_and_gradients(repeatable(name, **settings), inputs)
    assert {tensor.dtype for tensor in got} == {dtype}
    wanted = value_and_gradients(theirs, [x.double() for x in inputs])
    # Gradients of the softmax family start from a rounded output, and cancel.
    error = (4 if dtype.itemsize == 2 else 16) * torch.finfo(dtype).eps
    assert_close(got, wanted, rtol=error, atol=error, check_dtype=False)
    with torch.no_grad():
        assert torch.equal(getattr(ot, name)(*inputs, **settings), got[0])


@pytest.mark.parametrize("name", FORWARD)
def test_gradcheck(name: str) -> None:
    assert gradcheck(repeatable(name), inputs_for(name, (2, 3), torch.float64))


@pytest.mark.parametrize("name", FORWARD)
def test_opcheck(name: str) -> None:
    seed = [torch.tensor(3)] if KERNELS[name].form == Form.DROPOUT else []
    inputs = inputs_for(name, (2, 3))
    torch.library.opcheck(getattr(torch.ops.ogee, name), (*inputs, *seed))


@pytest.mark.parametrize("name", ONE_OF_EACH_FORM)
@pytest.mark.parametrize(
    "lay_out",
    [
        lambda x: x.contiguous(memory_format=torch.channels_last),
        lambda x: torch.cat([x, x], -1).chunk(2, -1)[1],
        lambda x: x.mT.contiguous().mT,
        lambda x: x[:1].expand(x.shape),
        lambda x: x[:0],
        lambda x: torch.complex(x, -x).conj().imag,  # negated lazily
    ],
    ids=["channels_last", "half", "transposed", "expanded", "empty", "negated"],
)
def test_layouts(name: str, lay_out: Function) -> None:
    first, *others = inputs_for(name, (2, 3, 4, 10))
    first = lay_out(first)
    others = [x if x.dim() == 1 else x[: len(first)] for x in others]
    function = repeatable(name)
    wanted = value_and_gradients(function, [first.resolve_neg().contiguous(), *others])
    assert_close(value_and_gradients(function, [first, *others]), wanted)
    with torch.no_grad():
        assert_close(function(first, *others), wanted[0])


def test_keeps_channels_last() -> None:
    x = torch.randn(2, 3, 4, 5).contiguous(memory_format=torch.channels_last)
    assert ot.silu(x).stride() == F.silu(x).stride()
    assert ot.softmax(x, 1).stride() == F.softmax(x, 1).stride()


@pytest.mark.usefixtures("restored_threads")
@pytest.mark.parametrize(
    ("name", "settings"),
    [*((name, {}) for name in ONE_OF_EACH_FORM), ("softmax", {"dim": 1}), ("logsumexp", {"dim": 1})],
)
def test_threads_change_no_bit(name: str, settings: dict[str, Any]) -> None:
    inputs = inputs_for(name, (7, 130, 131))
    by_threads = []
    for threads in (1, 3):
        torch.set_num_threads(threads)
        by_threads.append(value_and_gradients(repeatable(name, **settings), inputs))
    assert_close(*by_threads, rtol=0, atol=0)


def test_runs_on_pytorch_s_threads() -> None:
    # PyTorch starts its threads on first need, so this takes a fresh process.
    script = """
import numpy, os, torch, ogee.torch
torch.set_num_threads(3)
x = torch.from_numpy(numpy.ones(1 << 20, "float32"))
counts = [len(os.listdir("/proc/self/task"))]
for function in (ogee.torch.tanh, torch.tanh):
    function(x)
    counts.append(len(os.listdir("/proc/self/task")))
print(counts[1] - counts[0], counts[2] - counts[1])
"""
    started = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout
    assert started.split() == ["2", "0"]


def test_in_place() -> None:
    x = torch.randn(6, 7)
    wanted = torch.where(torch.arange(7) % 3 == 0, ot.silu(x), x)
    part = x[:, ::3]
    assert ot.silu(part, inplace=True) is part
    assert torch.equal(x, wanted)

    leaf = torch.randn(9, requires_grad=True)
    assert_close(
        value_and_gradients(lambda x: ot.silu(x * 2, inplace=True), [leaf]),
        value_and_gradients(lambda x: F.silu(x * 2), [leaf]),
    )

    factor = torch.randn(9)
    product = (leaf * factor).sum()
    ot.silu(factor, inplace=True)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        product.backward()


def test_dropout_follows_the_seed_and_the_mode() -> None:
    x, layer = torch.ones(10_000, requires_grad=True), ot.Dropout(0.25)
    y = layer(x)
    assert (y == 0).float().mean() == pytest.approx(0.25, abs=0.02)
    assert not torch.equal(layer(x), y)
    assert torch.equal(torch.autograd.grad(y.sum(), x)[0], y)
    torch.manual_seed(0)
    assert torch.equal(layer(x), y)
    assert layer.eval()(x) is x


def test_each_function_has_a_module() -> None:
    classes = {name.lower(): getattr(ot, name) for name in ot.__all__ if name[0].isupper()}
    for name in FORWARD:
        inputs = inputs_for(name, (2, 3))
        module = classes[name.replace("_", "")]()
        torch.manual_seed(1)
        if name == "prelu":
            assert torch.equal(module(inputs[0]), F.prelu(inputs[0], torch.nn.PReLU().weight))
        else:
            assert torch.equal(module(*inputs), repeatable(name)(*inputs))
    assert repr(ot.ELU(0.5)) == "ELU(alpha=0.5, accuracy='standard', inplace=False)"


def block(x: Tensor, slopes: Tensor) -> Tensor:
    gate, up = ot.elu(x.mT * 2, 0.5, inplace=True).chunk(2, -1)
    return ot.logsumexp(ot.softmax(ot.prelu(ot.swiglu(gate, up), slopes), dim=0), 1)


@pytest.mark.parametrize("dynamic", [False, True])
def test_compiles(dynamic: bool) -> None:
    torch.compiler.reset()
    compiled = torch.compile(block, fullgraph=True, dynamic=dynamic, backend="aot_eager" if dynamic else "inductor")
    inputs = [torch.randn(3, 8, 5, requires_grad=True), torch.rand(5, requires_grad=True)]
    assert_close(value_and_gradients(compiled, inputs), value_and_gradients(block, inputs))


def test_compiled_dropout_draws_afresh() -> None:
    compiled = torch.compile(ot.Dropout(), fullgraph=True, backend="aot_eager")
    x = torch.ones(200, requires_grad=True)
    y = compiled(x)
    assert not torch.equal(compiled(x), y)
    assert torch.equal(torch.autograd.grad(y.sum(), x)[0], y)


@pytest.mark.filterwarnings("ignore:.*torch.jit.trace")
@pytest.mark.parametrize(
    "record",
    [
        lambda module, x: make_fx(module)(x),
        lambda module, x: torch.export.export(module, (x,)).module(),
        lambda module, x: torch.fx.symbolic_trace(module),
        pytest.param(
            lambda module, x: torch.jit.trace(module, x),
            marks=pytest.mark.skipif(not hasattr(torch.jit, "trace"), reason="this PyTorch has no torch.jit.trace"),
        ),
    ],
    ids=["make_fx", "export", "fx", "jit"],
)
def test_tracers_see_the_operator(record: Callable[[Any, Tensor], Any]) -> None:
    recorded = record(ot.GELU(), torch.zeros(5))
    x = torch.randn(5)
    assert torch.equal(recorded(x), ot.gelu(x))


def test_vmap_and_meta() -> None:
    x = torch.randn(3, 5)
    assert_close(torch.vmap(lambda row: ot.softmax(row, 0))(x), x.softmax(1))
    assert ot.logsumexp(x.to("meta"), 0).shape == (5,)


def test_refusals() -> None:
    x = torch.randn(2, 3, requires_grad=True)
    for given in (x, x.detach()):
        with pytest.raises(TypeError, match=r"up has dtype torch\.int64, but gate has torch\.float32"):
            ot.swiglu(given, given.long())
        with pytest.raises(ValueError, match=r"up has shape \(3,\)"):
            ot.swiglu(given, given[0])
        with pytest.raises(IndexError, match="axis 2 is out of range"):
            ot.logsumexp(given, 2)
        with pytest.raises(ValueError, match="alpha=nan"):
            ot.elu(given, math.nan)
    with pytest.raises(TypeError, match=r"x has dtype torch\.int64"):
        ot.gelu(torch.arange(3))
    with pytest.raises(RuntimeError, match="no autograd formula"):
        torch.autograd.grad(ot.gelu(x).sum(), x, create_graph=True)[0].sum().backward()
    with forward_ad.dual_level(), pytest.raises(NotImplementedError, match="forward-mode"):
        ot.gelu(x.detach())
