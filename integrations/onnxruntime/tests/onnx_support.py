"""Small models, and proof of what ran."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import ogee.onnxruntime
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Array = NDArray[Any]
Feed = dict[str, Array]


def values(*shape: int, dtype: Any = np.float32, seed: int = 0) -> Array:
    return np.asarray(np.random.default_rng([seed, *shape]).normal(0, 3, shape), dtype=dtype)


def described(name: str, like: Array, shape: Sequence[int] | None = None) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(like.dtype), shape)


def model_of(
    nodes: Sequence[onnx.NodeProto], feed: Feed, weights: Feed | None = None, opset: int = 20, outputs: str = "y"
) -> onnx.ModelProto:
    """Its outputs, a letter each, have the type of `x`."""
    graph = helper.make_graph(
        nodes,
        "test",
        [described(name, array, array.shape) for name, array in feed.items()],
        [described(name, feed["x"]) for name in outputs],
        [numpy_helper.from_array(array, name) for name, array in (weights or {}).items()],
    )
    opsets = [
        helper.make_opsetid(domain, version) for domain, version in (("", opset), ("com.microsoft", 1), ("ogee", 1))
    ]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9)


def run(session: onnxruntime.InferenceSession, feed: Feed) -> list[Array]:
    if all(array.dtype != ml_dtypes.bfloat16 for array in feed.values()):
        return list(session.run(None, feed))
    # ONNX Runtime's Python interface converts no bf16, so it is handed memory to read and write.
    ((name, x),) = feed.items()
    y = np.empty_like(x)
    binding = session.io_binding()
    binding.bind_input(name, "cpu", 0, onnx.TensorProto.BFLOAT16, x.shape, x.ctypes.data)
    binding.bind_output(session.get_outputs()[0].name, "cpu", 0, onnx.TensorProto.BFLOAT16, y.shape, y.ctypes.data)
    session.run_with_iobinding(binding)
    return [y]


def run_on_ogee(model: onnx.ModelProto, feed: Feed, threads: int = 1) -> tuple[list[Array], list[str]]:
    """The outputs, and ogee's operators that ONNX Runtime's profiler saw run. Only those have lower-case names."""
    with tempfile.TemporaryDirectory() as folder:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_profiling = True
        options.profile_file_prefix = f"{folder}/profile"
        session = ogee.onnxruntime.session(model.SerializeToString(), options)
        outputs = run(session, feed)
        events = json.loads(Path(session.end_profiling()).read_text(encoding="utf-8"))
    operators = [event["args"]["op_name"] for event in events if event["name"].endswith("_kernel_time")]
    return outputs, [operator for operator in operators if operator.islower()]


def check_against_stock(model: onnx.ModelProto, feed: Feed, expected: list[str], tolerance: float = 2e-6) -> None:
    outputs, ran = run_on_ogee(model, feed, threads=2)
    assert sorted(ran) == sorted(expected)
    stock = onnxruntime.InferenceSession(model.SerializeToString()).run(None, feed)
    for ours, theirs in zip(outputs, stock, strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance, strict=True)
