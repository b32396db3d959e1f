"""Runs an ONNX model's activation and softmax nodes on ogee, inside ONNX Runtime.

    session = ogee.onnxruntime.session("model.onnx")
    print(session.taken)

ONNX Runtime first optimises the model as it always does, so that its fusions still happen. Then the nodes move to the
operator domain "ogee", which the library at `library_path()` provides.
"""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args

try:
    import onnx
    import onnxruntime
    from google.protobuf.message import DecodeError
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"ogee.onnxruntime needs {error.name}: pip install onnx onnxruntime") from error

from ogee._onnx_nodes import Taken, drop_weights, graphs_of, known_tensors, take_nodes

__all__ = ["Session", "Taken", "convert", "library_path", "session"]

Accuracy = Literal["standard", "fast", "strict"]
Model = str | os.PathLike[str] | bytes

_PROVIDERS = ["CPUExecutionProvider"]
_WEIGHTS_FILE = "session.optimized_model_external_initializers_file_name"
_ERRORS_ONLY = 3


class Session(onnxruntime.InferenceSession):  # type: ignore[misc]
    """An InferenceSession. `taken` lists the nodes that run on ogee."""

    taken: list[Taken]
    _folder: tempfile.TemporaryDirectory[str]


def library_path() -> Path:
    """The custom-op library, for `SessionOptions.register_custom_ops_library`."""
    path = Path(__file__).with_name("libogee_onnxruntime.so")
    if not path.exists():
        raise FileNotFoundError(f"{path} is missing: this ogee was built with OGEE_BUILD_ONNXRUNTIME off")
    return path


def session(
    model: Model, options: onnxruntime.SessionOptions | None = None, *, accuracy: Accuracy = "standard"
) -> Session:
    """An InferenceSession on the CPU whose activation and softmax nodes run on ogee.

    `model` is a path or the bytes of a model, and is only read. `options` gain ogee's library, and may be used again.
    """
    options = options or onnxruntime.SessionOptions()
    folder = tempfile.TemporaryDirectory(prefix="ogee-")
    converted = Path(folder.name, "ogee-model.onnx")
    try:
        taken = convert(model, converted, options, accuracy=accuracy)
        with _changed(options, graph_optimization_level=onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL):
            result = Session(converted, options, providers=_PROVIDERS)
    except BaseException:
        folder.cleanup()
        raise
    result.taken = taken
    result._folder = folder  # ONNX Runtime maps large weights from it, and reads it again in set_providers
    return result


def convert(
    model: Model,
    destination: str | os.PathLike[str],
    options: onnxruntime.SessionOptions | None = None,
    *,
    accuracy: Accuracy = "standard",
) -> list[Taken]:
    """Writes the model that `session` would run, for a program that loads `library_path()` itself.

    The result is optimised for this processor, unless `options` stop at ORT_ENABLE_EXTENDED. If the model keeps its
    weights in other files, they go to `destination` + ".data", or to a name that `options` hold from an earlier call.
    Neither file may exist.
    """
    if accuracy not in get_args(Accuracy):
        raise ValueError(f"accuracy must be one of {get_args(Accuracy)}, not {accuracy!r}")
    options = options or onnxruntime.SessionOptions()
    options.register_custom_ops_library(str(library_path()))
    destination = Path(destination)
    outline = _load(model)
    external = any(tensor.external_data for graph in graphs_of(outline.graph) for tensor in graph.initializer)
    if external and not _weights_file(options):
        options.add_session_config_entry(_WEIGHTS_FILE, destination.name + ".data")
    for name in (destination.name, _weights_file(options)):
        if name and destination.with_name(name).exists():
            raise FileExistsError(f"{destination.with_name(name)} already exists")
    drop_weights(outline)
    known = known_tensors(outline)

    with tempfile.TemporaryDirectory(prefix="ogee-", dir=destination.parent) as folder:
        if taken := take_nodes(outline, known, accuracy, optimised=False):
            whole = _load(model) if isinstance(model, bytes) else onnx.load(model, format="protobuf")
            take_nodes(whole, known, accuracy, optimised=False)
            model = Path(folder, "early.onnx")
            onnx.save(whole, model, save_as_external_data=external)
            del whole
        staged = Path(folder, "optimised", destination.name)
        staged.parent.mkdir()
        optimised = _optimise(model, staged, options)
        _drop_folded_inputs(optimised.graph, outline.graph)
        taken += take_nodes(optimised, known, accuracy, optimised=True)
        staged.write_bytes(optimised.SerializeToString())
        for file in staged.parent.iterdir():
            file.rename(destination.with_name(file.name))
    return taken


def _optimise(model: Model, path: Path, options: onnxruntime.SessionOptions) -> onnx.ModelProto:
    # The warning that the saved model suits this processor alone is not for the user.
    with _changed(options, optimized_model_filepath=str(path), enable_profiling=False, log_severity_level=_ERRORS_ONLY):
        onnxruntime.InferenceSession(model, options, providers=_PROVIDERS)
    return _load(path)


def _drop_folded_inputs(optimised: onnx.GraphProto, original: onnx.GraphProto) -> None:
    """Old models list their weights as inputs. ONNX Runtime saves such an input even if it folds the weight away."""
    folded = {tensor.name for tensor in original.initializer} - {tensor.name for tensor in optimised.initializer}
    for value in [value for value in optimised.input if value.name in folded]:
        optimised.input.remove(value)


def _load(model: Model) -> onnx.ModelProto:
    if not isinstance(model, str | os.PathLike | bytes):
        raise TypeError(f"model must be a path or bytes, not {type(model).__name__}")
    try:
        return onnx.load_from_string(model if isinstance(model, bytes) else Path(model).read_bytes())
    except DecodeError as error:
        raise ValueError(
            f"{'the bytes are' if isinstance(model, bytes) else f'{model} is'} not an ONNX model"
        ) from error


def _weights_file(options: onnxruntime.SessionOptions) -> str:
    with contextlib.suppress(RuntimeError):
        return str(options.get_session_config_entry(_WEIGHTS_FILE))
    return ""


@contextlib.contextmanager
def _changed(options: onnxruntime.SessionOptions, **values: Any) -> Iterator[None]:
    """SessionOptions cannot be copied, so the caller's are changed and put back."""
    before = {name: getattr(options, name) for name in values}
    try:
        for name, value in values.items():
            setattr(options, name, value)
        yield
    finally:
        for name, value in before.items():
            setattr(options, name, value)
