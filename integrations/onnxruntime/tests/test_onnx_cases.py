"""ONNX's own node tests, at their own tolerances."""

import importlib

import numpy as np
import pytest
from ogee._onnx_nodes import FUNCTIONS
from onnx.backend.test.case import node as node_tests
from onnx.backend.test.case.test_case import TestCase as Case
from onnx_support import run_on_ogee

OPERATORS = [operator for operator in FUNCTIONS if "." not in operator]

# Importing an operator's module adds its cases. The public loader would make those of every operator, which is slow.
for operator in OPERATORS:
    importlib.import_module(f"{node_tests.__name__}.{operator.lower()}")
CASES = [case for case in node_tests._NodeTestCases if "_expanded" not in case.name]


def operator_of(case: Case) -> str:
    assert case.model is not None
    return str(case.model.graph.node[0].op_type)


def function_of(case: Case) -> str:
    if "gelu_tanh" in case.name:
        return "gelu_tanh"
    if case.name in ("test_selu", "test_selu_example"):  # with constants of their own
        return "elu"
    if case.name == "test_swish":  # with an alpha of 1
        return "silu"
    return FUNCTIONS[operator_of(case)][0]


def test_every_operator_has_cases() -> None:
    assert {operator_of(case) for case in CASES} == set(OPERATORS)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case: Case) -> None:
    assert case.model is not None and case.data_sets
    for inputs, expected in case.data_sets:
        feed = {value.name: array for value, array in zip(case.model.graph.input, inputs, strict=True)}
        (result,), ran = run_on_ogee(case.model, feed)
        assert ran == [function_of(case)]
        np.testing.assert_allclose(result, expected[0], rtol=case.rtol, atol=case.atol, strict=True)
