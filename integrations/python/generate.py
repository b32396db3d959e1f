"""Writes the package's functions and PyTorch modules from the library's catalogue, as part of the build.

They are plain annotated Python, so that editors, type checkers, pickle and torch.compile can all read them.

    generate.py FOLDER      FOLDER holds the built extension
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from textwrap import indent
from types import ModuleType

# The real package cannot be imported yet, so a bare one stands in for it.
FOLDER = Path(sys.argv[1])
sys.modules["ogee"] = ModuleType("ogee")
sys.modules["ogee"].__path__ = [str(FOLDER), str(Path(__file__).parent / "ogee")]

from ogee._catalogue import KERNELS, REQUIRED, Form, Kernel, Setting  # noqa: E402

INPUTS = {
    "x": "the input",
    "gate": "the input of the activation",
    "up": "the other factor, of the same shape",
    "slopes": "one finite slope for each channel, or one for all",
    "y": "the output of the forward call",
    "dy": "the gradient of y",
}
NOTATION = {r"\bs\(": "s(x) is 1 / (1 + e^-x).", "Phi": "Phi is the standard normal CDF."}

NUMPY_HEADER = """
from typing import Any

from numpy.typing import ArrayLike, NDArray

from ogee._catalogue import Accuracy
from ogee._core import run_on_arrays

Array = NDArray[Any]
"""

TORCH_HEADER = """
from torch import Tensor
from torch.nn import Module

from ogee._catalogue import Accuracy
from ogee.torch._operators import OPERATORS, draw_seed
"""

INPLACE = Setting("inplace", "bool", False, "whether the result overwrites x", keyword_only=True)
TRAINING = Setting("training", "bool", True, "if false, x is returned as it is")
TORCH_NAMES = {"axis": "dim", "keepdims": "keepdim"}
# How PyTorch and the papers spell these in the name of a class.
SPELLINGS = {
    word.lower(): word
    for word in (
        "CDF",
        "CELU",
        "ELU",
        "GeGLU",
        "GELU",
        "GLU",
        "PReLU",
        "ReGLU",
        "ReLU",
        "ReLU6",
        "SELU",
        "SiLU",
        "SwiGLU",
    )
}


def declare(inputs: Iterable[str], settings: list[Setting]) -> str:
    def declared(keyword_only: bool) -> list[str]:
        return [
            f"{setting.name}: {setting.type}" + ("" if setting.default is REQUIRED else f" = {setting.default!r}")
            for setting in settings
            if setting.keyword_only == keyword_only
        ]

    return ", ".join([*inputs, *declared(False), *(["*"] if declared(True) else []), *declared(True)])


def docstring(kernel: Kernel, inputs: Iterable[str], settings: list[Setting]) -> str:
    summary = f"y = {kernel.formula}"
    if not kernel.is_forward:
        gradients = " and ".join(kernel.outputs)
        summary = f"{gradients}, by the chain rule through {kernel.function}: {summary}"
    notes = [note for symbol, note in NOTATION.items() if re.search(symbol, kernel.formula)]
    arguments = [f"    {name}: {INPUTS[name]}" for name in inputs]
    arguments += [f"    {s.name}: {s.meaning}" for s in sorted(settings, key=lambda setting: setting.keyword_only)]
    paragraphs = [summary, *notes, "\n".join(["Args:", *arguments])]
    return indent('"""' + "\n\n".join(paragraphs) + '\n"""', "    ")


def numpy_function(kernel: Kernel) -> str:
    result = "Array" if len(kernel.outputs) == 1 else "tuple[Array, Array]"
    meaning = f"receives {' and '.join(kernel.outputs)}, and may overlap the inputs"
    settings = [*kernel.settings, Setting("out", f"{result} | None", None, meaning, keyword_only=True)]
    arguments = ", ".join([*kernel.inputs, *(setting.name for setting in kernel.settings)])
    return f"""
def {kernel.name}({declare((f"{name}: ArrayLike" for name in kernel.inputs), settings)}) -> {result}:
{docstring(kernel, kernel.inputs, settings)}
    return run_on_arrays({kernel.index}, out, {arguments})
"""


def torch_settings(kernel: Kernel) -> list[Setting]:
    settings = [setting._replace(name=TORCH_NAMES.get(setting.name, setting.name)) for setting in kernel.settings]
    match kernel.form:
        case Form.ELEMENTWISE:
            return [*settings, INPLACE]
        case Form.PRELU:
            return [settings[0]._replace(default=1), *settings[1:]]
        case Form.DROPOUT:
            return [settings[-1], TRAINING]
    return settings


def torch_function(kernel: Kernel) -> str:
    settings = torch_settings(kernel)
    arguments = ", ".join([*kernel.inputs, *(setting.name for setting in settings if setting != INPLACE)])
    result = f"_{kernel.name}.apply({arguments})"
    if kernel.form == Form.ELEMENTWISE:
        result = f"_{kernel.name}.overwrite({arguments}) if inplace else {result}"
    elif kernel.form == Form.DROPOUT:
        result = f"_{kernel.name}.apply(x, draw_seed(), 0, p) if training else x"
    return f"""
_{kernel.name} = OPERATORS["{kernel.name}"]


def {kernel.name}({declare((f"{name}: Tensor" for name in kernel.inputs), settings)}) -> Tensor:
{docstring(kernel, kernel.inputs, settings)}
    return {result}
"""


def class_name(kernel: Kernel) -> str:
    return "".join(SPELLINGS.get(word, word.capitalize()) for word in kernel.name.split("_"))


def torch_module(kernel: Kernel) -> str:
    passed = torch_settings(kernel)
    kept = [setting for setting in passed if setting != TRAINING]  # every module already has a `training`
    assignments = "\n".join(f"        self.{setting.name} = {setting.name}" for setting in kept)
    arguments = ", ".join([*kernel.inputs, *(f"{setting.name}=self.{setting.name}" for setting in passed)])
    shown = ", ".join(f"{setting.name}={{self.{setting.name}!r}}" for setting in kept)
    return f"""
class {class_name(kernel)}(Module):
{docstring(kernel, (), kept)}

    def __init__({declare(["self"], kept)}) -> None:
        super().__init__()
{assignments}

    def forward(self, {", ".join(f"{name}: Tensor" for name in kernel.inputs)}) -> Tensor:
        return {kernel.name}({arguments})

    def extra_repr(self) -> str:
        return f"{shown}"
"""


def write(path: Path, header: str, definitions: dict[str, str]) -> None:
    notice = "# Generated from ogee's catalogue.\n# mypy: disable-error-code=no-any-return"
    preamble = f"{notice}\n{header}\n__all__ = {list(definitions)}\n"
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join([preamble, *definitions.values()]), encoding="utf-8")


def main() -> None:
    write(FOLDER / "_functions.py", NUMPY_HEADER, {name: numpy_function(kernel) for name, kernel in KERNELS.items()})
    forward = [kernel for kernel in KERNELS.values() if kernel.is_forward]
    functions = {kernel.name: torch_function(kernel) for kernel in forward}
    # PReLU's module owns its slopes, and is written by hand.
    modules = {class_name(kernel): torch_module(kernel) for kernel in forward if kernel.form != Form.PRELU}
    write(FOLDER / "torch" / "_functions.py", TORCH_HEADER, functions | modules)


if __name__ == "__main__":
    main()
