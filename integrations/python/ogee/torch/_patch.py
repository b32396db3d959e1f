"""Swaps a model's activation modules for ogee's."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, get_args

from torch import nn

from ogee._catalogue import Accuracy
from ogee.torch import _functions as ours

TORCH = "torch.nn.modules.activation"
HUGGING_FACE = "transformers.activations"

NO_MATCH = "ogee has no module that computes the same"
MEMORY_BOUND = "PyTorch already runs it at the speed of memory"

# For a class, by the names of its Python module and itself: its replacement, or why there is none. Names
# spare importing transformers, and leave out subclasses, which may compute anything.
Rule = Callable[[Any], nn.Module | str]
RULES: dict[str, dict[str, Rule]] = {
    TORCH: {
        "CELU": lambda m: ours.CELU(m.alpha, inplace=m.inplace),
        "ELU": lambda m: ours.ELU(m.alpha, inplace=m.inplace),
        "GELU": lambda m: ours.GELUTanh() if m.approximate == "tanh" else ours.GELU(),
        "LogSigmoid": lambda _: ours.LogSigmoid(),
        "LogSoftmax": lambda m: "it has no dim" if m.dim is None else ours.LogSoftmax(m.dim),
        "Mish": lambda m: ours.Mish(inplace=m.inplace),
        "SELU": lambda m: ours.SELU(inplace=m.inplace),
        "SiLU": lambda m: ours.SiLU(inplace=m.inplace),
        "Sigmoid": lambda _: ours.Sigmoid(),
        "Softmax": lambda m: "it has no dim" if m.dim is None else ours.Softmax(m.dim),
        "Softmax2d": lambda _: ours.Softmax(-3),
        # From the default threshold on, the line that PyTorch switches to is within 1e-10 of the curve.
        "Softplus": lambda m: ours.Softplus(m.beta) if m.threshold >= 20 else "its threshold changes its values",
        "Softsign": lambda _: ours.Softsign(),
        "Tanh": lambda _: ours.Tanh(),
        **dict.fromkeys(
            ("Hardsigmoid", "Hardswish", "Hardtanh", "LeakyReLU", "PReLU", "ReLU", "ReLU6", "Threshold"),
            lambda _: MEMORY_BOUND,
        ),
    },
    HUGGING_FACE: {
        **dict.fromkeys(
            ("AccurateGELUActivation", "FastGELUActivation", "GELUTanh", "NewGELUActivation", "PytorchGELUTanh"),
            lambda _: ours.GELUTanh(),
        ),
        "GELUActivation": lambda _: ours.GELU(),
        "LaplaceActivation": lambda _: ours.NormalCDF(mu=0.707107, sigma=0.282095),
        "MishActivation": lambda _: ours.Mish(),
        "QuickGELUActivation": lambda _: ours.GELUSigmoid(),
        "ReLUSquaredActivation": lambda _: ours.ReLUSquared(),
        "SiLUActivation": lambda _: ours.SiLU(),
    },
}


@dataclass
class PatchReport:
    """What `patch` did to each activation module, by its name in the model. Print it for a summary."""

    swapped: dict[str, tuple[nn.Module, nn.Module]] = field(default_factory=dict)
    """The old module and the new one."""
    kept: dict[str, tuple[nn.Module, str]] = field(default_factory=dict)
    """The module, and why it stays."""

    def __str__(self) -> str:
        swaps = Counter(
            f"{type(old).__name__} -> ogee.torch.{type(new).__name__}" for old, new in self.swapped.values()
        )
        kept = Counter(f"{type(module).__name__}: {reason}" for module, reason in self.kept.values())
        lines = [f"swapped {count} x {swap}" for swap, count in swaps.items()] or ["swapped nothing"]
        return "\n".join([*lines, *(f"kept {count} x {reason}" for reason, count in kept.items())])

    __repr__ = __str__


def _is_activation(module: nn.Module) -> bool:
    return not isinstance(module, nn.MultiheadAttention) and any(
        base.__module__ in RULES for base in type(module).__mro__
    )


def _replacement(module: nn.Module) -> nn.Module | str:
    rule = RULES.get(type(module).__module__, {}).get(type(module).__name__)
    if rule is None:
        return NO_MATCH
    hooks = (module._forward_hooks, module._forward_pre_hooks, module._backward_hooks, module._backward_pre_hooks)
    return "its hooks would be lost" if any(hooks) or "forward" in vars(module) else rule(module)


def patch(model: nn.Module, *, accuracy: Accuracy = "standard", inplace: bool = False) -> PatchReport:
    """Swaps the activation modules of a model on the CPU for ogee's, in place, and says what it swapped.

    It knows the classes of torch.nn and of Hugging Face's transformers. Calls of torch.nn.functional are out of
    its reach. The model's parameters and state_dict stay as they are.

    Args:
        model: the model to change
        accuracy: "standard", "fast" or "strict"
        inplace: makes every new element-wise module overwrite its input, which is quicker. The model's results
            are then wrong if it reads such an input again, as in `x + activation(x)`.
    """
    if accuracy not in get_args(Accuracy):
        raise ValueError(f"patch: accuracy must be 'standard', 'fast' or 'strict', not {accuracy!r}")
    for name, tensor in chain(model.named_parameters(), model.named_buffers()):
        if tensor.device.type not in ("cpu", "meta"):
            raise ValueError(f"patch: ogee runs on the CPU, but {name} is on {tensor.device}")

    report = PatchReport()
    replacements: dict[nn.Module, nn.Module | str] = {}  # so that a shared module stays shared
    for name, module in list(model.named_modules(remove_duplicate=False)):
        if not _is_activation(module):
            continue
        new = replacements.setdefault(module, _replacement(module)) if name else "it is the model itself"
        if isinstance(new, str):
            report.kept[name] = (module, new)
        else:
            vars(new).update(accuracy=accuracy, training=module.training)
            if inplace and hasattr(new, "inplace"):
                vars(new).update(inplace=True)
            model.set_submodule(name, new)
            report.swapped[name] = (module, new)
    return report
