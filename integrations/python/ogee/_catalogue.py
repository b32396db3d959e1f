"""The library's catalogue, with the arguments that each kernel takes."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from ogee._core import describe_kernels

Accuracy = Literal["standard", "fast", "strict"]


class Form(Enum):
    """The values of ogee_form."""

    ELEMENTWISE = 0
    GATED = 1
    ROW = 2
    REDUCTION = 3
    PRELU = 4
    DROPOUT = 5


class Setting(NamedTuple):
    """An argument that is not an array."""

    name: str
    type: str
    default: object
    meaning: str
    keyword_only: bool = False


REQUIRED = object()  # in place of a default
AXIS = Setting("axis", "int", -1, "the axis along which the sum runs")
CHANNELS = Setting("axis", "int", -1, "the axis of the channels; ignored if there is only one slope")
KEEPDIMS = Setting("keepdims", "bool", False, "whether y keeps that axis, at length 1", keyword_only=True)
SEED = Setting("seed", "int", REQUIRED, "chooses the mask; from 0 to 2**64 - 1", keyword_only=True)
OFFSET = Setting("offset", "int", 0, "the first element's place in the seed's stream of draws", keyword_only=True)
ACCURACY = Setting("accuracy", "Accuracy", "standard", '"standard", "fast" or "strict"', keyword_only=True)

# The settings before and after a function's own parameters, in the order that the extension reads them.
SETTINGS = {
    Form.ELEMENTWISE: ((), (ACCURACY,)),
    Form.GATED: ((), (ACCURACY,)),
    Form.ROW: ((AXIS,), (ACCURACY,)),
    Form.REDUCTION: ((AXIS, KEEPDIMS), (ACCURACY,)),
    Form.PRELU: ((CHANNELS,), (ACCURACY,)),
    Form.DROPOUT: ((SEED, OFFSET), ()),
}


@dataclass(frozen=True)
class Kernel:
    """One direction of one function. Its arguments are its inputs and then its settings."""

    index: int
    name: str
    function: str
    formula: str
    form: Form
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    settings: tuple[Setting, ...]

    @property
    def is_forward(self) -> bool:
        return self.name == self.function


def _read_kernels() -> dict[str, Kernel]:
    kernels = {}
    for index, (name, function, formula, form, inputs, outputs, parameters) in enumerate(describe_kernels()):
        before, after = SETTINGS[Form(form)]
        own = (Setting(parameter, "float", usual, rule) for parameter, usual, rule in parameters)
        kernels[name] = Kernel(index, name, function, formula, Form(form), inputs, outputs, (*before, *own, *after))
    return kernels


KERNELS = _read_kernels()
