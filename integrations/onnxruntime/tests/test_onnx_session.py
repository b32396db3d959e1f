"""Files, options and refusals, and the library's use without the Python module."""

import gc
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import ogee.onnxruntime
import onnx
import onnxruntime
import pytest
from ogee.onnxruntime import Taken
from onnx.helper import make_node
from onnx_support import Feed, model_of, values

FEED = {"x": values(4, 64)}
WEIGHTS = {"w": values(64, 64) / 8}
EXPECTED = np.tanh(FEED["x"].astype(np.float64) @ WEIGHTS["w"])


def saved(folder: Path, external: bool = False) -> Path:
    nodes = [make_node("MatMul", ["x", "w"], ["h"], "layer"), make_node("Tanh", ["h"], ["y"], "squash")]
    onnx.save(model_of(nodes, FEED, WEIGHTS), folder / "model.onnx", save_as_external_data=external, location="weights")
    return folder / "model.onnx"


def contents(folder: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def check(session: onnxruntime.InferenceSession) -> None:
    np.testing.assert_allclose(session.run(None, FEED)[0], EXPECTED, atol=2e-5)


def with_library(model: bytes | Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.register_custom_ops_library(str(ogee.onnxruntime.library_path()))
    return onnxruntime.InferenceSession(model, options)


@pytest.mark.parametrize("external", [False, True])
def test_a_session_says_what_it_took_and_leaves_no_trace(
    external: bool,
    tmp_path_factory: pytest.TempPathFactory,
    monkeypatch: pytest.MonkeyPatch,
    capfd: pytest.CaptureFixture[str],
) -> None:
    folder, scratch = tmp_path_factory.mktemp("model"), tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    path = saved(folder, external)
    before = contents(folder)
    session = ogee.onnxruntime.session(path)
    assert isinstance(session, onnxruntime.InferenceSession)
    assert session.taken == [Taken("squash", "Tanh", "tanh")]
    check(session)
    session.set_providers(["CPUExecutionProvider"])
    check(session)
    del session
    gc.collect()
    assert (contents(folder), contents(scratch), capfd.readouterr().err) == (before, {}, "")


@pytest.mark.parametrize("external", [False, True])
def test_options_keep_their_settings_and_serve_again(external: bool, tmp_path: Path) -> None:
    path = saved(tmp_path, external)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = basic = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    for _ in range(2):
        check(ogee.onnxruntime.session(path, options))
    assert (options.graph_optimization_level, options.optimized_model_filepath) == (basic, "")
    check(onnxruntime.InferenceSession(path, options))


@pytest.mark.parametrize("external", [False, True])
def test_weights_survive_the_taking_of_a_node_before_optimisation(external: bool, tmp_path: Path) -> None:
    nodes = [make_node("MatMul", ["x", "w"], ["h"]), make_node("Swish", ["h"], ["y"], "gate", alpha=0.5)]
    onnx.save(model_of(nodes, FEED, WEIGHTS, opset=24), tmp_path / "model.onnx", save_as_external_data=external)
    session = ogee.onnxruntime.session(tmp_path / "model.onnx")
    assert session.taken == [Taken("gate", "Swish", "swish")]
    (expected,) = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(None, FEED)
    np.testing.assert_allclose(session.run(None, FEED)[0], expected, atol=1e-5)


def test_the_tier_reaches_the_kernels() -> None:
    model = model_of([make_node("Tanh", ["x"], ["y"]), make_node("Softmax", ["x"], ["z"])], FEED, outputs="yz")
    exact = np.tanh(FEED["x"].astype(np.float64))
    errors = []
    for tier in ("strict", "standard", "fast"):
        y, _ = ogee.onnxruntime.session(model.SerializeToString(), accuracy=tier).run(None, FEED)
        errors.append(np.abs((y - exact) / np.spacing(np.abs(y))).max())
    assert errors[0] <= 0.51 < errors[1] <= 3.5 < errors[2]


@pytest.mark.parametrize("external", [False, True])
def test_a_converted_model_stands_alone_and_overwrites_nothing(
    external: bool, tmp_path_factory: pytest.TempPathFactory
) -> None:
    source, target = saved(tmp_path_factory.mktemp("from"), external), tmp_path_factory.mktemp("to") / "fast.onnx"
    ogee.onnxruntime.convert(source, target)
    written = contents(target.parent)
    assert set(written) == ({"fast.onnx", "fast.onnx.data"} if external else {"fast.onnx"})
    for destination in (source, target):
        with pytest.raises(FileExistsError, match=destination.name):
            ogee.onnxruntime.convert(source, destination)
    assert contents(target.parent) == written
    for file in source.parent.iterdir():
        file.unlink()
    check(with_library(target))


@pytest.mark.skipif("OGEE_ONNXRUNTIME_EXAMPLE" not in os.environ, reason="`tools/run onnxruntime` builds the program")
def test_from_cpp(tmp_path: Path) -> None:
    feed = {"x": np.array([-2, -1, 0, 1], np.float32)}
    ogee.onnxruntime.convert(
        model_of([make_node("Sigmoid", ["x"], ["y"])], feed).SerializeToString(), tmp_path / "model.onnx"
    )
    command = [os.environ["OGEE_ONNXRUNTIME_EXAMPLE"], ogee.onnxruntime.library_path(), tmp_path / "model.onnx"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout  # type: ignore[arg-type]
    np.testing.assert_allclose(np.array(printed.split(), float), 1 / (1 + np.exp(-feed["x"])), rtol=1e-5)


def test_bad_arguments(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="absent"):
        ogee.onnxruntime.session(tmp_path / "absent.onnx")
    with pytest.raises(ValueError, match="not an ONNX model"):
        ogee.onnxruntime.session(b"plain text")
    with pytest.raises(TypeError, match="path or bytes"):
        ogee.onnxruntime.session(3)  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="accuracy"):
        ogee.onnxruntime.session(saved(tmp_path), accuracy="best")  # type: ignore[arg-type]


def test_any_function_of_the_catalogue_is_an_operator() -> None:
    node = make_node("scaled_tanh", ["x", "bias"], ["y"], domain="ogee", a=2.0, k=0.5)
    (y,) = with_library(model_of([node], FEED, {"bias": values(64)}).SerializeToString()).run(None, FEED)
    np.testing.assert_allclose(y, 2 * np.tanh((FEED["x"] + values(64)) / 2), rtol=1e-6)


@pytest.mark.parametrize(
    ("function", "second", "attributes", "message"),
    [
        ("celu", {}, {"alpha": 0.0}, "ogee celu: .*parameter"),
        ("tanh", {}, {"accuracy": "best"}, "ogee tanh: .*accuracy"),
        ("gelu", {"b": values(63)}, {}, "ogee gelu: the bias"),
        ("prelu", {"b": values(3, 1)}, {}, "ogee prelu: the slopes"),
        ("prelu", {"b": values(1, 1, 64)}, {}, "ogee prelu: the slopes"),
        ("softmax", {}, {"axis": 2}, "ogee softmax: axis 2"),
        ("softmax", {"b": values(3, 64)}, {}, "ogee softmax: .*broadcast"),
        ("log_softmax", {"b": values(64)}, {}, "ogee log_softmax: .*second input"),
    ],
)
def test_a_bad_node_is_named(function: str, second: Feed, attributes: dict[str, Any], message: str) -> None:
    model = model_of([make_node(function, ["x", *second], ["y"], domain="ogee", **attributes)], FEED, second)
    with pytest.raises(Exception, match=message):
        with_library(model.SerializeToString()).run(None, FEED)
