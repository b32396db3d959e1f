"""Vectorised activation kernels for NumPy arrays of float16, float32 and float64.

    y = ogee.gelu(x)
    ogee.elu(x, alpha=0.5, out=x, accuracy="fast")
    p = ogee.softmax(logits, axis=0)
    dx = ogee.gelu_backward(x, dy)

`ogee.torch` has the same functions for PyTorch.
"""

from typing import TYPE_CHECKING

from ogee import _core
from ogee._catalogue import Accuracy as Accuracy
from ogee._core import active_isa as active_isa
from ogee._core import set_isa as set_isa
from ogee._core import supported_isas as supported_isas
from ogee._functions import *  # noqa: F403

__version__ = _core.version()

if not TYPE_CHECKING:  # type checkers cannot follow this, and do better without it
    from ogee import _functions

    __all__ = ["Accuracy", "active_isa", "set_isa", "supported_isas", *_functions.__all__]
