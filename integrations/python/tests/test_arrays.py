"""The NumPy functions: that each reaches its kernel, on every layout, and refuses what it should."""

import inspect
import pickle
import re
import sys
import threading
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import ogee
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from numpy.typing import NDArray
from ogee import _core
from ogee._catalogue import KERNELS, Form, Kernel
from scipy import special

Array = NDArray[Any]

DTYPES = [np.float16, np.float32, np.float64]
each_dtype = pytest.mark.parametrize("dtype", DTYPES)
each_kernel = pytest.mark.parametrize("kernel", KERNELS.values(), ids=list(KERNELS))
ONE_OF_EACH_FORM = ["elu", "swiglu", "softmax", "log_softmax", "logsumexp", "prelu", "dropout"]
each_form = pytest.mark.parametrize("name", [name + end for name in ONE_OF_EACH_FORM for end in ("", "_backward")])


def normal(*shape: int, dtype: Any = np.float32, seed: int = 0) -> Array:
    return np.random.default_rng(seed).normal(0, 2, shape).astype(dtype)


def tolerance(dtype: Any) -> dict[str, Any]:
    return {"rtol": (1 if dtype == np.float16 else 16) * np.finfo(dtype).eps, "atol": np.finfo(dtype).eps}


def arguments(kernel: Kernel, shape: tuple[int, ...], dtype: Any, axis: int = -1) -> tuple[list[Array], dict[str, Any]]:
    """Inputs within every function's domain, and the settings that go with them."""
    shapes = {"slopes": (shape[axis],)} if shape else {}
    if kernel.form == Form.REDUCTION:
        shapes["dy"] = tuple(np.delete(shape, axis))
    rng = np.random.default_rng(1)
    low = 0.05 if kernel.function == "logit" or "y" in kernel.inputs else -0.9
    inputs = [np.asarray(rng.uniform(low, 0.9, shapes.get(name, shape))).astype(dtype) for name in kernel.inputs]
    chosen = {"axis": axis, "seed": 7}
    return inputs, {setting.name: chosen[setting.name] for setting in kernel.settings if setting.name in chosen}


def results(name: str, *inputs: Any, **settings: Any) -> tuple[Array, ...]:
    result = getattr(ogee, name)(*inputs, **settings)
    return result if isinstance(result, tuple) else (result,)


def layouts(x: Array) -> Iterator[Array]:
    """Writable arrays equal to x, laid out in every awkward way."""

    def filled(array: Array) -> Array:
        array[...] = x
        return array

    yield x.copy(order="F")
    yield filled(np.moveaxis(np.empty_like(np.moveaxis(x, 0, -1), order="C"), -1, 0))
    for axis in range(x.ndim):
        doubled = np.concatenate([x, x], axis)
        yield filled(np.split(doubled.copy(), 2, axis)[1])
        yield filled(doubled[(slice(None),) * axis + (slice(None, None, 2),)])
        yield filled(np.flip(x.copy(), axis))
    yield x.astype(x.dtype.newbyteorder())
    yield filled(np.zeros(x.nbytes + 1, np.uint8)[1:].view(x.dtype).reshape(x.shape))


FORMULAS: list[tuple[str, dict[str, float], Callable[[Array], Array]]] = [
    ("tanh", {}, np.tanh),
    ("erf", {}, special.erf),
    ("sigmoid", {}, special.expit),
    ("gelu", {}, lambda x: x * special.ndtr(x)),
    ("elu", {"alpha": 0.5}, lambda x: np.where(x > 0, x, 0.5 * np.expm1(x))),
    ("clamp", {"hi": 2, "lo": -0.5}, lambda x: np.clip(x, -0.5, 2)),
    ("normal_cdf", {"sigma": 2}, lambda x: special.ndtr(x / 2)),
    ("logistic_growth", {"rate": 0.5, "capacity": 8, "initial": 2}, lambda x: 8 / (1 + 3 * np.exp(-x / 2))),
]


@each_dtype
@pytest.mark.parametrize(("name", "parameters", "formula"), FORMULAS, ids=[row[0] for row in FORMULAS])
def test_values(name: str, parameters: dict[str, float], formula: Callable[[Array], Array], dtype: Any) -> None:
    x = normal(7, 111, dtype=dtype)
    y = getattr(ogee, name)(x, **parameters)
    assert y.dtype == dtype
    assert_allclose(y, formula(x.astype(np.float64)), **tolerance(dtype))


@each_dtype
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_values_along_an_axis(axis: int, dtype: Any) -> None:
    x = normal(5, 40, 7, dtype=dtype)
    exact = x.astype(np.float64)
    for name in ("softmax", "log_softmax", "logsumexp"):
        assert_allclose(getattr(ogee, name)(x, axis=axis), getattr(special, name)(exact, axis=axis), **tolerance(dtype))
    assert_array_equal(ogee.logsumexp(x, axis, keepdims=True), np.expand_dims(ogee.logsumexp(x, axis), axis))
    slopes = normal(x.shape[axis], dtype=dtype, seed=1)
    spread = np.moveaxis(slopes[:, None, None], 0, axis)
    assert_array_equal(ogee.prelu(x, slopes, axis=axis), np.where(x > 0, x, spread * x))
    assert_array_equal(ogee.prelu(x, [0.25]), np.where(x > 0, x, x / 4))


@each_dtype
def test_gated_values(dtype: Any) -> None:
    gate, up = np.split(normal(9, 64, dtype=dtype), 2, axis=-1)
    exact = gate.astype(np.float64)
    assert_allclose(ogee.swiglu(gate, up), exact * special.expit(exact) * up, **tolerance(dtype))


@each_dtype
def test_dropout_has_the_documented_mask(dtype: Any) -> None:
    kept = ogee.dropout(np.ones(64, dtype), p=0.5, seed=0x0123456789ABCDEF, offset=10**12) / 2
    assert "".join(str(int(k)) for k in kept) == "1101111101100100011101100010101000100011111001000010111001100111"


@each_kernel
def test_types_agree(kernel: Kernel) -> None:
    inputs, settings = arguments(kernel, (3, 37), np.float16)
    exact = results(kernel.name, *(x.astype(np.float64) for x in inputs), **settings)
    for dtype in (np.float16, np.float32):
        for got, wanted in zip(
            results(kernel.name, *(x.astype(dtype) for x in inputs), **settings), exact, strict=True
        ):
            assert got.dtype == dtype
            assert_allclose(got, wanted, **tolerance(dtype))


@pytest.mark.parametrize("name", [name for name, kernel in KERNELS.items() if kernel.is_forward])
def test_backward_is_the_derivative(name: str) -> None:
    forward, backward = KERNELS[name], KERNELS[f"{name}_backward"]
    inputs, settings = arguments(forward, (4, 5, 3), np.float64, axis=1)
    (y,) = results(name, *inputs, **settings)
    named = dict(zip(forward.inputs, inputs, strict=True), y=y, dy=normal(*y.shape, dtype=np.float64))
    gradients = results(backward.name, *(named[operand] for operand in backward.inputs), **settings)
    for i, gradient in enumerate(gradients):
        step = 1e-7 * normal(*gradient.shape, dtype=np.float64, seed=2)
        above, below = (
            results(name, *inputs[:i], inputs[i] + s, *inputs[i + 1 :], **settings)[0] for s in (step, -step)
        )
        assert np.vdot(gradient, step) == pytest.approx(np.vdot(named["dy"], above - below) / 2, rel=1e-6, abs=1e-13)


@each_form
@each_dtype
@pytest.mark.parametrize(("shape", "axis"), [((3, 10, 9), 0), ((3, 10, 9), 1), ((3, 10, 9), 2), ((4, 1, 9), 1)])
def test_layout_does_not_matter(name: str, shape: tuple[int, ...], axis: int, dtype: Any) -> None:
    kernel = KERNELS[name]
    inputs, settings = arguments(kernel, shape, dtype, axis)
    wanted = results(name, *inputs, **settings)

    def check(got: tuple[Array, ...]) -> None:
        for a, b in zip(got, wanted, strict=True):
            # The order of a sum depends on the layout.
            assert_allclose(a, b, **(tolerance(dtype) if "axis" in settings else {"rtol": 0}))

    for i, x in enumerate(inputs):
        for variant in layouts(x):
            check(results(name, *inputs[:i], variant, *inputs[i + 1 :], **settings))
            assert_array_equal(variant, x)
    for variants in zip(*map(layouts, inputs), strict=False):
        check(results(name, *variants, **settings))
    for out in zip(*(layouts(np.zeros_like(y)) for y in wanted), strict=False):
        assert all(a is b for a, b in zip(results(name, *inputs, out=out, **settings), out, strict=True))
        check(out)


def test_broadcast_inputs() -> None:
    row = normal(9)
    assert_array_equal(ogee.gelu(np.broadcast_to(row, (4, 9))), np.tile(ogee.gelu(row), (4, 1)))
    assert_array_equal(ogee.glu(row, np.broadcast_to(np.float32(2), 9)), ogee.glu(row, np.full(9, 2, np.float32)))


@pytest.mark.parametrize("name", ["gelu", "softmax"])
@pytest.mark.parametrize(
    "choose", [lambda a: a[:8], lambda a: a[1:], lambda a: a[:8].T, lambda a: a[7::-1]], ids=["same", "on", "T", "flip"]
)
def test_out_may_overlap(name: str, choose: Callable[[Array], Array]) -> None:
    memory = normal(9, 8)
    wanted = getattr(ogee, name)(memory[:8].copy())
    assert_array_equal(getattr(ogee, name)(memory[:8], out=choose(memory)), wanted)


def test_out_leaves_its_gaps_alone() -> None:
    memory = np.full((50, 20), 7, np.float32)
    ogee.tanh(normal(50, 10), out=memory[:, 5:15])
    assert (memory[:, :5] == 7).all()
    assert (memory[:, 15:] == 7).all()


@each_form
@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (2, 0, 3)])
@pytest.mark.parametrize("axis", [0, 1])
def test_empty_arrays(name: str, shape: tuple[int, ...], axis: int) -> None:
    inputs, settings = arguments(KERNELS[name], shape, np.float32, axis)
    y, *d_other = results(name, *inputs, **settings)
    assert_array_equal(y, np.full(np.delete(shape, axis) if name == "logsumexp" else shape, -np.inf))
    assert not np.any(d_other)


def test_numbers_and_lists() -> None:
    assert type(ogee.relu(2)) is np.float64
    assert type(ogee.relu(np.float32(2))) is np.float32
    assert type(ogee.logsumexp([0.0])) is np.float64
    assert_array_equal(ogee.relu([[-1, 2]]), np.array([[0.0, 2.0]]), strict=True)
    assert_array_equal(ogee.reglu(np.array([1, 2], np.float32), [3.0, 4.0]), np.array([3, 8], np.float32), strict=True)


def test_what_is_contiguous_is_not_copied() -> None:
    x = normal(16, 64, 128)
    transposed, (gate, up) = x.transpose(2, 0, 1), np.split(x, 2, axis=-1)
    out = np.empty_like(transposed)
    tracemalloc.start()
    for array in (x, x.T, transposed):
        ogee.gelu(array, out=array)
    for axis in range(3):
        ogee.softmax(transposed, axis, out=out)
        ogee.logsumexp(transposed, axis)
    ogee.swiglu(gate, up, out=gate)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.nbytes / 8
    assert ogee.gelu(transposed).strides == transposed.strides


def test_releases_the_gil() -> None:
    x, go, ran = normal(100_000), threading.Event(), threading.Event()

    def run() -> None:
        go.wait()
        ran.set()

    other = threading.Thread(target=run)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that the other thread runs only when this one lets it
    try:
        other.start()
        go.set()
        assert any(ogee.gelu(x) is not None and ran.is_set() for _ in range(100_000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


@each_kernel
def test_no_floating_point_warnings(kernel: Kernel) -> None:
    inputs, settings = arguments(kernel, (8,), np.float32)
    inputs[0][:] = [-np.inf, -3e38, -1e-45, 0, 1e-45, 200, 3e38, np.inf]
    with np.errstate(all="raise"):
        results(kernel.name, *(x[::-1] if x.ndim else x for x in inputs), **settings)
        assert np.add(np.ones(3), 1).sum() == 6


def test_keeps_no_references() -> None:
    x = normal(4, 4)
    before = sys.getrefcount(x)
    ogee.swiglu_backward(x, x, x, out=(x, x))
    with pytest.raises(ValueError, match="shape"):
        ogee.swiglu(x, x[0])
    assert sys.getrefcount(x) == before


def test_accuracy_and_back_end_reach_the_plan() -> None:
    x = normal(1000)
    standard, best = ogee.gelu(x), ogee.active_isa()
    assert_allclose(ogee.gelu(x, accuracy="fast"), standard, rtol=1e-5, atol=1e-5)
    assert (ogee.gelu(x, accuracy="fast") != standard).any()
    assert_allclose(ogee.gelu(x, accuracy="strict"), x * special.ndtr(x.astype(np.float64)), rtol=2**-23)
    assert_array_equal(ogee.gelu(x), standard)
    ogee.set_isa("scalar")
    try:
        assert ogee.active_isa() == ogee.supported_isas()[-1] == "scalar"
        assert best == "scalar" or (ogee.gelu(x) != standard).any()
    finally:
        ogee.set_isa(best)


def test_a_parameter_keeps_the_sign_of_zero() -> None:
    assert [np.signbit(ogee.clamp(np.float32(-1), lo=lo)) for lo in (0.0, -0.0)] == [False, True]


X = np.ones((2, 3), np.float32)
REFUSALS: list[tuple[Callable[[], object], type[Exception], str]] = [
    (lambda: ogee.gelu(np.arange(3, dtype=np.int32)), TypeError, "gelu: x has dtype int32"),
    (lambda: ogee.gelu([1j]), TypeError, "complex128"),
    (lambda: ogee.gelu("1"), TypeError, "x has dtype <U1"),
    (lambda: ogee.gelu(np.ma.array(X)), TypeError, "masked"),
    (lambda: ogee.swiglu(X, X.astype(np.float64)), TypeError, "up has dtype float64, but gate has float32"),
    (lambda: ogee.swiglu(X, X.T), ValueError, r"up has shape \(3, 2\), but must have shape \(2, 3\)"),
    (lambda: ogee.gelu(X, out=X.astype(np.float64)), TypeError, "out has dtype float64"),
    (lambda: ogee.gelu(X, out=X[0]), ValueError, r"out has shape \(3,\)"),
    (lambda: ogee.gelu(X, out=[0.0]), TypeError, "out must be a NumPy array"),
    (lambda: ogee.gelu(X, out=np.broadcast_to(X, X.shape)), ValueError, "read-only"),
    (lambda: ogee.glu_backward(X, X, X, out=X), TypeError, "tuple of 2"),
    (lambda: ogee.gelu(X, accuracy="best"), ValueError, "accuracy must be .* not 'best'"),
    (lambda: ogee.softmax(X, accuracy="strict"), ValueError, "no kernel for float32 with accuracy 'strict'"),
    (lambda: ogee.softmax(X, axis=2), np.exceptions.AxisError, "axis 2 is out of range for 2 dimensions"),
    (lambda: ogee.softmax(X, axis=None), TypeError, "axis must be an integer"),
    (lambda: ogee.elu(X, alpha=np.nan, out=X), ValueError, "alpha=nan must be finite"),
    (lambda: ogee.elu(X, alpha=1e39), ValueError, "float32"),
    (lambda: ogee.elu(X, alpha="1"), TypeError, "alpha must be a real number"),
    (lambda: ogee.elu(X, beta=1), TypeError, "beta"),
    (lambda: ogee.normal_cdf(X, sigma=0), ValueError, "sigma=0 must be finite and positive"),
    (lambda: ogee.clamp(X, lo=2), ValueError, "hi=1.0 must be at least lo"),
    (lambda: ogee.dropout(X, p=2, seed=0), ValueError, "p=2 must be from 0 to 1"),
    (lambda: ogee.dropout(X, seed=-1), ValueError, "seed must be an integer from 0"),
    (lambda: ogee.prelu(X, [1, 2]), ValueError, r"slopes has shape \(2,\), but must have shape \(3,\)"),
    (lambda: ogee.prelu(X, [np.inf], out=X), ValueError, "slopes must be finite"),
    (lambda: ogee.set_isa("mmx"), ValueError, "mmx"),
]


@pytest.mark.parametrize(("call", "error", "message"), REFUSALS, ids=[row[2] for row in REFUSALS])
def test_refusals(call: Callable[[], object], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        call()
    assert (X == 1).all()


@each_kernel
def test_functions_describe_themselves(kernel: Kernel) -> None:
    function = getattr(ogee, kernel.name)
    assert kernel.formula in function.__doc__
    for name, parameter in inspect.signature(function).parameters.items():
        assert f"{name}: " in function.__doc__
        assert parameter.annotation is not parameter.empty
    assert pickle.loads(pickle.dumps(function)) is function


def test_the_stub_lists_the_extension_s_functions() -> None:
    stub = Path(_core.__file__).with_name("_core.pyi").read_text(encoding="utf-8")
    assert set(re.findall(r"^def (\w+)", stub, re.MULTILINE)) == {name for name in dir(_core) if name[0] != "_"}
