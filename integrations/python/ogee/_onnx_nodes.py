"""Which nodes of an ONNX model ogee takes, and the nodes of the domain "ogee" that replace them."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import GraphProto, ModelProto, NodeProto, TensorProto, TypeProto, helper

DOMAIN = "ogee"
FLOATS = (TensorProto.FLOAT, TensorProto.DOUBLE, TensorProto.FLOAT16, TensorProto.BFLOAT16)
SELU = {"alpha": np.float32(1.6732632423543772), "gamma": np.float32(1.0507009873554805)}

# An operator's function. For each of the function's parameters, the attribute that gives it and ONNX's default.
FUNCTIONS: dict[str, tuple[str, dict[str, tuple[str, float]]]] = {
    "Celu": ("celu", {"alpha": ("alpha", 1.0)}),
    "Elu": ("elu", {"alpha": ("alpha", 1.0)}),
    "Erf": ("erf", {}),
    "Exp": ("exp", {}),
    "Gelu": ("gelu", {}),
    "HardSigmoid": ("hardsigmoid", {"alpha": ("alpha", 0.2), "beta": ("beta", 0.5)}),
    "HardSwish": ("hardswish", {}),
    "LeakyRelu": ("leaky_relu", {"slope": ("alpha", 0.01)}),
    "LogSoftmax": ("log_softmax", {}),
    "Mish": ("mish", {}),
    "PRelu": ("prelu", {}),
    "Relu": ("relu", {}),
    "Selu": ("selu", {}),
    "Sigmoid": ("sigmoid", {}),
    "Softmax": ("softmax", {}),
    "Softplus": ("softplus", {}),
    "Softsign": ("softsign", {}),
    "Swish": ("swish", {"beta": ("alpha", 1.0)}),
    "Tanh": ("tanh", {}),
    "ThresholdedRelu": ("thresholded_relu", {"theta": ("alpha", 1.0)}),
    "com.microsoft.BiasGelu": ("gelu", {}),
    "com.microsoft.FastGelu": ("gelu_tanh", {}),
    "com.microsoft.Gelu": ("gelu", {}),
    "com.microsoft.QuickGelu": ("swish", {"beta": ("alpha", 1.702)}),
}


class Taken(NamedTuple):
    """A node, and the function that does its work. One call may do that of several nodes."""

    name: str
    operator: str
    function: str


@dataclass
class Call:
    function: str
    inputs: list[str]
    attributes: dict[str, Any] = field(default_factory=dict)
    absorbed: list[NodeProto] = field(default_factory=list)  # earlier nodes whose work it also does
    factor: float | None = None  # for its result
    keeps_shape: bool = True  # that of its first input


def graphs_of(graph: GraphProto) -> Iterator[GraphProto]:
    """The bodies of the graph's branches and loops, innermost first, and then the graph."""
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from graphs_of(attribute.g)
    yield graph


def drop_weights(model: ModelProto) -> None:
    """Keeps the small tensors, from which shapes may follow."""
    for tensor in model.graph.initializer:
        if math.prod(tensor.dims) > 1024:
            tensor.ClearField("raw_data")


def known_tensors(model: ModelProto) -> dict[str, TypeProto]:
    """The types that ONNX can infer, which ONNX Runtime does not always save."""
    # ONNX Runtime accepts some models that ONNX does not.
    with contextlib.suppress(onnx.shape_inference.InferenceError):
        model = onnx.shape_inference.infer_shapes(model)
    known: dict[str, TypeProto] = {}
    for graph in graphs_of(model.graph):
        types = {
            tensor.name: helper.make_tensor_type_proto(tensor.data_type, tensor.dims) for tensor in graph.initializer
        }
        types |= {value.name: value.type for value in (*graph.value_info, *graph.input, *graph.output)}
        for name, found in types.items():
            # Two branches may use one name for different things.
            known[name] = found if known.get(name, found) == found else TypeProto()
    return known


def take_nodes(model: ModelProto, known: Mapping[str, TypeProto], accuracy: str, *, optimised: bool) -> list[Taken]:
    """Moves nodes to the domain "ogee": if the model is not yet optimised, only those that would not survive that."""
    graphs = list(graphs_of(model.graph))
    uses = Counter(name for graph in graphs for node in graph.node for name in node.input)
    uses.update(value.name for graph in graphs for value in graph.output)
    opset = next((entry.version for entry in model.opset_import if entry.domain == ""), 0)
    taken = [entry for graph in graphs for entry in Rewriter(graph, opset, known, uses, accuracy).rewrite(optimised)]
    if all(entry.domain != DOMAIN for entry in model.opset_import):
        model.opset_import.append(helper.make_opsetid(DOMAIN, 1))
    return taken


def operator_of(node: NodeProto) -> str:
    return f"{node.domain}.{node.op_type}" if node.domain else node.op_type


def attributes_of(node: NodeProto) -> dict[str, Any]:
    return {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}


class Rewriter:
    """For one graph, without the graphs inside it."""

    def __init__(
        self, graph: GraphProto, opset: int, known: Mapping[str, TypeProto], uses: Counter[str], accuracy: str
    ) -> None:
        self.graph = graph
        self.opset = opset
        self.known = known
        self.accuracy = accuracy
        self.weights = {tensor.name: tensor for tensor in graph.initializer}
        self.declared = {value.name: value for value in graph.value_info}
        self.inner = {name for node in graph.node for name in node.output} - {value.name for value in graph.output}
        self.used_once = {name: node for node in graph.node for name in node.output if uses[name] == 1}

    def rewrite(self, optimised: bool) -> list[Taken]:
        taken = []
        absorbed: set[str] = set()
        # Backwards, so that a pattern is met before its parts, and so that no edit moves a node that is still to come.
        for index in reversed(range(len(self.graph.node))):
            node = self.graph.node[index]
            if absorbed.intersection(node.output):
                del self.graph.node[index]
            elif (optimised or self.gets_spelled_out(node)) and (call := self.call_for(node)):
                absorbed.update(part.output[0] for part in call.absorbed)
                for part in (node, *reversed(call.absorbed)):
                    taken.append(Taken(part.name or part.output[0], operator_of(part), call.function))
                self.replace(index, call)
        return taken[::-1]

    def replace(self, index: int, call: Call) -> None:
        node = self.graph.node[index]
        result = output = node.output[0]
        if call.factor is not None:
            output, factor = f"{result}/ogee_unscaled", f"{result}/ogee_factor"
            self.graph.initializer.append(helper.make_tensor(factor, TensorProto.FLOAT, [], [call.factor]))
            self.graph.node.insert(index + 1, helper.make_node("Mul", [output, factor], [result]))
        attributes = {"accuracy": self.accuracy} | call.attributes
        node.CopyFrom(helper.make_node(call.function, call.inputs, [output], node.name, domain=DOMAIN, **attributes))
        if call.keeps_shape:
            self.declare_same_shape(call.inputs[0], result)

    def declare_same_shape(self, x: str, y: str) -> None:
        """ONNX Runtime works in place only if both shapes are spelled alike, and infers none for a custom operator."""
        shared = TypeProto()
        shared.CopyFrom(self.declared[y].type if y in self.declared else self.known.get(y, shared))
        if not shared.tensor_type.HasField("shape"):
            return
        for index, axis in enumerate(shared.tensor_type.shape.dim):
            if not axis.HasField("dim_value"):
                axis.dim_param = f"{y}/{index}"
        for name in (x, y):
            if name in self.inner:
                if name not in self.declared:
                    self.declared[name] = self.graph.value_info.add(name=name)
                self.declared[name].type.CopyFrom(shared)

    def type_of(self, name: str) -> int:
        if name in self.weights:
            return self.weights[name].data_type
        return self.known.get(name, TypeProto()).tensor_type.elem_type

    def gets_spelled_out(self, node: NodeProto) -> bool:
        """Whether ONNX Runtime, having no kernel for it, would put a run of simpler nodes in its place."""
        if operator_of(node) in ("Gelu", "LogSoftmax", "Softmax"):
            return self.type_of(node.output[0]) in (TensorProto.FLOAT16, TensorProto.BFLOAT16)
        return operator_of(node) == "Swish"

    def call_for(self, node: NodeProto) -> Call | None:
        operator = operator_of(node)
        if operator == "Mul":
            return self.self_gated(node)
        if operator not in FUNCTIONS:
            return None
        function, sources = FUNCTIONS[operator]
        given = attributes_of(node)
        parameters = {parameter: given.get(*source) for parameter, source in sources.items()}
        call = Call(function, list(node.input), parameters)
        if not all(map(math.isfinite, parameters.values())):
            return None
        match operator:
            case "Celu" if parameters["alpha"] == 0:
                return None
            case "Gelu" if given.get("approximate") == b"tanh":
                call.function = "gelu_tanh"
            case "Swish" | "com.microsoft.QuickGelu" if parameters["beta"] == 1:
                return Call("silu", call.inputs)
            case "Selu" if SELU | given != SELU:
                constants = SELU | given
                return Call("elu", call.inputs, {"alpha": float(constants["alpha"])}, factor=constants["gamma"])
            case "Relu" if self.opset >= 14 and self.type_of(node.output[0]) not in FLOATS:
                return None  # it may hold integers
            case "PRelu" if not self.has_channel_slopes(node.input[1]):
                return None
            case "Softmax" | "LogSoftmax":
                return self.softmax(node, call)
        return call

    def softmax(self, node: NodeProto, call: Call) -> Call:
        flatten = self.opset < 13
        call.attributes = {"axis": attributes_of(node).get("axis", 1 if flatten else -1), "flatten": int(flatten)}
        if self.accuracy == "strict":  # the row functions have no such tier
            call.attributes["accuracy"] = "standard"
        masking = self.feeding(node.input[0], "Add")
        if masking and call.function == "softmax" and self.type_of(node.output[0]) == TensorProto.FLOAT:
            return Call("softmax", list(masking.input), call.attributes, absorbed=[masking], keeps_shape=False)
        return call

    def has_channel_slopes(self, name: str) -> bool:
        """Whether they are f32, and their axes of length other than 1 are known to be adjacent."""
        tensor = self.known.get(name, TypeProto()).tensor_type
        if name in self.weights:
            shape = list(self.weights[name].dims)
        elif tensor.HasField("shape") and all(axis.HasField("dim_value") for axis in tensor.shape.dim):
            shape = [axis.dim_value for axis in tensor.shape.dim]
        else:
            return False
        long = [axis for axis, length in enumerate(shape) if length != 1]
        return self.type_of(name) == TensorProto.FLOAT and (not long or long[-1] - long[0] < len(long))

    def self_gated(self, product: NodeProto) -> Call | None:
        """x times a function of x. ONNX Runtime spells HardSwish and Mish so, and so do many exporters."""
        for x, gate in (product.input, reversed(product.input)):
            if (last := self.feeding(gate, "HardSigmoid")) and last.input[0] == x:
                given = attributes_of(last)
                if abs(given.get("alpha", 0.2) - 1 / 6) < 1e-7 and given.get("beta", 0.5) == 0.5:
                    return Call("hardswish", [x], absorbed=[last])
            last = self.feeding(gate, "Tanh")
            if last and (first := self.feeding(last.input[0], "Softplus")) and first.input[0] == x:
                return Call("mish", [x], absorbed=[first, last])
        return None

    def feeding(self, name: str, operator: str) -> NodeProto | None:
        """The node of that operator which makes the tensor, if nothing else reads the tensor."""
        node = self.used_once.get(name)
        return node if node is not None and operator_of(node) == operator else None
