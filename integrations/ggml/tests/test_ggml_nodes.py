"""Nodes under ggml's scheduler, against the exact function and against the CPU back end."""

import math
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np
import pytest
from ggml_binding import Array, Graph, Tensor, call

Build = Callable[[Graph], Tensor]

LARGE = (4, 256, 256)  # claimed on any number of cores


def values(*shape: int, dtype: Any = np.float32, seed: int = 0) -> Array:
    return np.random.default_rng([seed, *shape]).uniform(-9, 9, shape).astype(dtype)


def sigmoid(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


UNARY: dict[str, Callable[[Array], Array]] = {
    "elu": lambda x: np.where(x > 0, x, np.expm1(x)),
    "exp": np.exp,
    "expm1": np.expm1,
    "gelu": lambda x: x * sigmoid(math.sqrt(8 / math.pi) * (x + 0.044715 * x**3)),
    "gelu_erf": lambda x: x * np.vectorize(math.erfc)(-x / math.sqrt(2)) / 2,
    "gelu_quick": lambda x: x * sigmoid(1.702 * x),
    "hardsigmoid": lambda x: np.clip(x * float(np.float32(1 / 6)) + 0.5, 0, 1),
    "hardswish": lambda x: x * np.clip(x + 3, 0, 6) / 6,
    "relu": lambda x: np.maximum(x, 0),
    "sigmoid": sigmoid,
    "silu": lambda x: x * sigmoid(x),
    "softplus": lambda x: np.logaddexp(x, 0),
    "tanh": np.tanh,
}
GATES = {"geglu": "gelu", "geglu_erf": "gelu_erf", "reglu": "relu", "swiglu": "silu"}
THROUGH_F16_TABLE = ("gelu", "gelu_quick", "geglu")
WITHOUT_BF16 = ("gelu", "gelu_erf", "gelu_quick", "silu")


def check(build: Build, exact: Array, dtype: Any = np.float32, *, ulps: float = 4.5, coarse: bool = False) -> None:
    """ogee keeps its bound. The CPU back end is near the same values, so the two differ by its error."""
    exact = exact.ravel()
    limits = ml_dtypes.finfo(dtype)
    graphs = [Graph(build, ogee=True, threads=threads, force=True) for threads in (1, 3)]
    assert graphs[0].places() == {"ogee"}
    ours, threaded = (graph.result(dtype) for graph in graphs)
    np.testing.assert_array_equal(ours, threaded)
    ulp = np.ldexp(float(limits.eps), np.frexp(np.maximum(np.abs(exact), float(limits.tiny)))[1] - 1)
    assert np.max(np.abs(ours - exact) / ulp) <= (ulps if dtype == np.float32 else min(ulps, 1.51))
    tolerance = 4e-3 if coarse else 16 * float(limits.eps)
    np.testing.assert_allclose(Graph(build, ogee=False, threads=1).result(dtype), ours, rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize(
    ("name", "dtype"),
    [(name, dtype) for name in UNARY for dtype in (np.float32, np.float16)]
    + [(name, ml_dtypes.bfloat16) for name in UNARY if name not in WITHOUT_BF16],
)
def test_unary(name: str, dtype: Any) -> None:
    x = values(2, 3, 5, 67, dtype=dtype)
    exact = UNARY[name](x.astype(np.float64))
    check(lambda graph: graph.watch(name, graph.tensor(x)), exact, dtype, ulps=3.5, coarse=name in THROUGH_F16_TABLE)


def test_in_place() -> None:
    x = values(7, 67)
    exact = np.tanh(-x.astype(np.float64))
    check(lambda graph: graph.watch("tanh_inplace", graph.op("neg", graph.tensor(x))), exact)


def test_rows_with_gaps() -> None:
    x = values(7, 67)
    exact = np.tanh(x[:, 3:53].astype(np.float64))
    check(lambda graph: graph.watch("tanh", graph.op("view_2d", graph.tensor(x), 50, 7, 67 * 4, 3 * 4)), exact)


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@pytest.mark.parametrize("layout", ["", "_swapped", "_split"])
@pytest.mark.parametrize("name", GATES)
def test_gated(name: str, layout: str, dtype: Any) -> None:
    gate, up = values(3, 5, 67, dtype=dtype), values(3, 5, 67, dtype=dtype, seed=1)
    inputs = {"": [np.dstack([gate, up])], "_swapped": [np.dstack([up, gate])], "_split": [gate, up]}[layout]
    exact = UNARY[GATES[name]](gate.astype(np.float64)) * up
    check(
        lambda graph: graph.watch(name + layout, *map(graph.tensor, inputs)),
        exact,
        dtype,
        coarse=name in THROUGH_F16_TABLE,
    )


def test_clamped_swiglu() -> None:
    gate, up = values(5, 67), values(5, 67, seed=1)
    held = np.minimum(gate.astype(np.float64), 6)
    exact = held * sigmoid(1.5 * held) * (np.clip(up.astype(np.float64), -6, 6) + 1)
    check(lambda graph: graph.watch("swiglu_oai", graph.tensor(gate), graph.tensor(up), 1.5, 6.0), exact)


@pytest.mark.parametrize("with_sinks", [False, True])
@pytest.mark.parametrize(
    ("mask_shape", "mask_type", "max_bias"),
    [
        (None, None, 0.0),
        ((1, 1, 8, 67), np.float32, 0.0),
        ((2, 1, 5, 67), np.float16, 0.0),
        ((1, 3, 5, 67), np.float32, 0.0),
        ((1, 1, 5, 67), np.float16, 8.0),
    ],
)
def test_softmax(mask_shape: tuple[int, ...] | None, mask_type: Any, max_bias: float, with_sinks: bool) -> None:
    """Of 2 sequences, 6 heads and 5 queries. A mask may have spare rows, and repeats over heads and sequences."""
    x, sinks = values(2, 6, 5, 67), values(6)
    logits = x.astype(np.float64) / 4
    mask = None
    if mask_shape is not None:
        mask = values(*mask_shape, dtype=mask_type)
        mask[mask < -5] = -np.inf
        slopes = 2.0 ** -np.array([2, 4, 6, 8, 1, 3]) if max_bias else np.ones(6)
        logits += slopes[:, None, None] * np.tile(mask[:, :, :5], (1, 6 // mask_shape[1], 1, 1))
    terms = np.exp(logits.astype(np.float32).astype(np.float64))
    exact = terms / (terms.sum(axis=-1, keepdims=True) + with_sinks * np.exp(sinks.astype(np.float64))[:, None, None])

    def build(graph: Graph) -> Tensor:
        node = graph.watch(
            "soft_max_ext", graph.tensor(x), None if mask is None else graph.tensor(mask), 0.25, max_bias
        )
        call("soft_max_add_sinks", node, graph.tensor(sinks) if with_sinks else None)
        return node

    check(build, exact, ulps=6)


@pytest.mark.parametrize(
    ("name", "shape", "dtype", "place"),
    [
        ("gelu", LARGE, np.float32, "ogee"),
        ("geglu", (2, *LARGE), np.float32, "ogee"),
        ("soft_max", LARGE, np.float32, "ogee"),
        ("silu", LARGE, np.float16, "ogee"),
        ("silu", LARGE, np.float32, "CPU"),
        ("geglu_quick", LARGE, np.float32, "CPU"),
        ("neg", LARGE, np.float32, "CPU"),
        ("gelu", (1000,), np.float32, "CPU"),
        ("soft_max", (1000,), np.float32, "CPU"),
    ],
)
def test_claims(name: str, shape: tuple[int, ...], dtype: Any, place: str) -> None:
    x = values(*shape, dtype=dtype)

    def build(graph: Graph) -> Tensor:
        node = graph.watch(name, graph.op("neg", graph.tensor(x)))
        return graph.op("neg", graph.op("view_1d", node, 400, 0))

    ours = Graph(build, ogee=True, threads=2)
    assert ours.places() == {place}
    np.testing.assert_allclose(
        ours.result(dtype), Graph(build, ogee=False, threads=2).result(dtype), rtol=4e-3, atol=4e-3
    )


@pytest.mark.parametrize(
    "build",
    [
        lambda graph, x: graph.watch("tanh", graph.op("permute", x, 0, 2, 1, 3)),
        lambda graph, x: graph.watch("swiglu_oai", x, x, 1.702, math.inf),
    ],
    ids=["unevenly spaced rows", "a parameter that ogee refuses"],
)
def test_what_ogee_cannot_run_stays_on_the_cpu(build: Callable[[Graph, Tensor], Tensor]) -> None:
    assert Graph(lambda graph: build(graph, graph.tensor(values(*LARGE))), ogee=True, threads=1).places() == {"CPU"}
