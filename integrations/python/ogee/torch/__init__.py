"""ogee's functions and modules for PyTorch's CPU tensors, with autograd, on PyTorch's threads.

print(ogee.torch.patch(model))   # swaps a model's activation modules
y = ogee.torch.gelu(x)
layer = ogee.torch.SiLU()
"""

from typing import TYPE_CHECKING

from ogee.torch._functions import *  # noqa: F403
from ogee.torch._patch import PatchReport as PatchReport
from ogee.torch._patch import patch as patch
from ogee.torch._prelu import PReLU as PReLU

if not TYPE_CHECKING:  # type checkers cannot follow this, and do better without it
    from ogee.torch import _functions

    __all__ = ["PReLU", "PatchReport", "patch", *_functions.__all__]
