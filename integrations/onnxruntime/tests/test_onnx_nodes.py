"""Which nodes are taken, and that the results are ONNX Runtime's own."""

from typing import Any

import numpy as np
import pytest
from onnx import helper
from onnx.helper import make_node
from onnx_support import check_against_stock, described, model_of, run_on_ogee, values

Shape = tuple[int, ...]

# Enough for several shares, with rows that fill no whole vector.
X = {"x": values(3, 5, 70, 131)}


def scalars(**numbers: float) -> dict[str, Any]:
    return {name: np.array(number, np.float32) for name, number in numbers.items()}


@pytest.mark.parametrize(
    ("operator", "inputs", "attributes", "function"),
    [
        ("Gelu", "x", {}, "gelu"),
        ("BiasGelu", "xb", {}, "gelu"),
        ("FastGelu", "x", {}, "gelu_tanh"),
        ("FastGelu", "xb", {}, "gelu_tanh"),
        ("QuickGelu", "x", {}, "swish"),
        ("QuickGelu", "x", {"alpha": -0.5}, "swish"),
        ("QuickGelu", "x", {"alpha": 1.0}, "silu"),
    ],
)
def test_fused_operators(operator: str, inputs: str, attributes: dict[str, Any], function: str) -> None:
    node = make_node(operator, list(inputs), ["y"], domain="com.microsoft", **attributes)
    check_against_stock(model_of([node], X, {"b": values(131)}), X, [function], tolerance=5e-6)


def test_the_engines_fusions_still_happen() -> None:
    nodes = [
        make_node("Add", ["x", "bias"], ["u"]),
        make_node("Div", ["u", "root"], ["scaled"]),
        make_node("Erf", ["scaled"], ["erf"]),
        make_node("Add", ["erf", "one"], ["sum"]),
        make_node("Mul", ["u", "sum"], ["twice"]),
        make_node("Mul", ["twice", "half"], ["g"]),
        make_node("Sigmoid", ["g"], ["gate"]),
        make_node("Mul", ["g", "gate"], ["y"]),
    ]
    weights = scalars(root=2**0.5, one=1, half=0.5) | {"bias": values(131)}
    check_against_stock(model_of(nodes, X, weights, opset=13), X, ["gelu", "silu"])


@pytest.mark.parametrize(
    ("outputs", "expected"), [("y", ["mish"]), ("ys", ["softplus", "tanh"]), ("yt", ["softplus", "tanh"])]
)
def test_a_pattern_is_joined_only_if_nothing_else_reads_its_parts(outputs: str, expected: list[str]) -> None:
    nodes = [make_node("Softplus", ["x"], ["s"]), make_node("Tanh", ["s"], ["t"]), make_node("Mul", ["t", "x"], ["y"])]
    check_against_stock(model_of(nodes, X, outputs=outputs), X, expected)


@pytest.mark.parametrize(
    ("alpha", "other", "function"), [(1 / 6, "x", "hardswish"), (0.2, "x", "hardsigmoid"), (1 / 6, "z", "hardsigmoid")]
)
def test_hardswish_needs_its_slope_and_one_input(alpha: float, other: str, function: str) -> None:
    feed = {"x": values(99), "z": values(99, seed=1)}
    nodes = [make_node("HardSigmoid", ["x"], ["gate"], alpha=alpha), make_node("Mul", [other, "gate"], ["y"])]
    check_against_stock(model_of(nodes, feed), feed, [function])


def test_working_in_place_spares_a_tensor_that_is_read_again() -> None:
    nodes = [
        make_node("Neg", ["x"], ["a"]),
        make_node("Tanh", ["a"], ["b"]),
        make_node("Elu", ["b"], ["c"]),
        make_node("Softmax", ["c"], ["d"], axis=1),
        make_node("Sub", ["a", "d"], ["y"]),
    ]
    check_against_stock(model_of(nodes, X), X, ["tanh", "elu", "softmax"])


@pytest.mark.parametrize("opset", [11, 13])
@pytest.mark.parametrize("axis", [None, 0, 1, -2, -1])
@pytest.mark.parametrize(("operator", "function"), [("Softmax", "softmax"), ("LogSoftmax", "log_softmax")])
def test_softmax_axes(operator: str, function: str, axis: int | None, opset: int) -> None:
    model = model_of([make_node(operator, ["x"], ["y"], axis=axis)], X, opset=opset)
    check_against_stock(model, X, [function], tolerance=1e-5)


@pytest.mark.parametrize("axis", [-1, -2])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((3, 5, 70, 131), (3, 1, 1, 131)),
        ((3, 5, 70, 131), (1, 1, 70, 131)),
        ((3, 5, 70, 131), (5, 70, 131)),
        ((3, 5, 70, 131), (3, 5, 70, 131)),
        ((131,), (3, 5, 70, 131)),
        ((3, 5, 70, 131), (70, 1)),
        ((3, 1, 70, 1), (5, 1, 131)),
        ((4, 9), ()),
        ((4, 1), (4, 1)),
        ((2, 0, 9), (9,)),
    ],
)
def test_a_mask_is_added_within_the_softmax(first: Shape, second: Shape, axis: int) -> None:
    feed = {"x": values(*first), "mask": values(*second, seed=1)}
    feed["mask"][feed["mask"] < -3] = np.finfo(np.float32).min
    model = model_of([make_node("Add", ["x", "mask"], ["sum"]), make_node("Softmax", ["sum"], ["y"], axis=axis)], feed)
    check_against_stock(model, feed, ["softmax"])


@pytest.mark.parametrize(
    ("slopes", "expected"),
    [(shape, ["prelu"]) for shape in [(), (1, 1), (131,), (5, 1, 1), (1, 5, 70, 1), (3, 1, 1, 1), (3, 5, 70, 131)]]
    + [((5, 1, 131), [])],
)
def test_prelu_slopes(slopes: Shape, expected: list[str]) -> None:
    model = model_of([make_node("PRelu", ["x", "slopes"], ["y"])], X, {"slopes": values(*slopes)})
    check_against_stock(model, X, expected, tolerance=0)


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-14), (np.float16, 1e-3)])
@pytest.mark.parametrize(
    ("operator", "attributes"), [("Tanh", {}), ("Exp", {}), ("Softmax", {}), ("Softmax", {"axis": 0})]
)
def test_other_types(operator: str, attributes: dict[str, Any], dtype: Any, tolerance: float) -> None:
    feed = {"x": values(9, 33, dtype=dtype)}
    model = model_of([make_node(operator, ["x"], ["y"], **attributes)], feed)
    check_against_stock(model, feed, [operator.lower()], tolerance)


@pytest.mark.parametrize("shape", [(), (0,), (3, 0)])
def test_scalars_and_empty_tensors(shape: Shape) -> None:
    feed = {"x": values(*shape)}
    check_against_stock(model_of([make_node("Sigmoid", ["x"], ["y"])], feed), feed, ["sigmoid"])


@pytest.mark.parametrize(
    ("operator", "attributes", "dtype"),
    [("Relu", {}, np.int32), ("Sqrt", {}, np.float32), ("LeakyRelu", {"alpha": np.inf}, np.float32)],
)
def test_other_nodes_are_left_alone(operator: str, attributes: dict[str, Any], dtype: Any) -> None:
    feed = {"x": values(99, dtype=dtype)}
    check_against_stock(model_of([make_node(operator, ["x"], ["y"], **attributes)], feed), feed, [], tolerance=0)


@pytest.mark.parametrize(("condition", "function"), [(True, "tanh"), (False, "softsign")])
def test_branches(condition: bool, function: str) -> None:
    feed = {"x": values(99), "condition": np.array(condition)}
    branches = {
        branch: helper.make_graph([make_node(operator, ["x"], ["z"])], branch, [], [described("z", feed["x"])])
        for branch, operator in (("then_branch", "Tanh"), ("else_branch", "Softsign"))
    }
    check_against_stock(model_of([make_node("If", ["condition"], ["y"], **branches)], feed), feed, [function])


def test_an_old_model_that_lists_its_weights_as_inputs() -> None:
    weights = {"w": values(131)}
    nodes = [
        make_node("Neg", ["w"], ["folded"]),
        make_node("Add", ["x", "folded"], ["h"]),
        make_node("Selu", ["h"], ["y"], gamma=2.0),
    ]
    model = model_of(nodes, X | weights, weights, opset=8)
    model.ir_version = 3
    check_against_stock(model, X, ["elu"])


def test_threads_do_not_change_the_bits() -> None:
    nodes = [
        make_node("Gelu", ["x"], ["g"]),
        make_node("Add", ["g", "x"], ["sum"]),
        make_node("Softmax", ["sum"], ["y"]),
    ]
    (one,), (three,) = (run_on_ogee(model_of(nodes, X), X, threads)[0] for threads in (1, 3))
    np.testing.assert_array_equal(one, three)
