import torch
from torch import Tensor, nn

from ogee._catalogue import Accuracy
from ogee.torch._functions import prelu


class PReLU(nn.Module):
    """Leaky ReLU with learned slopes, which load from and save to the state of torch.nn.PReLU.

    Args:
        num_parameters: the number of channels, or 1 for a slope that all share
        init: each slope's first value
        dim: the axis of the channels
        accuracy: "standard", "fast" or "strict"
    """

    def __init__(
        self, num_parameters: int = 1, init: float = 0.25, dim: int = 1, *, accuracy: Accuracy = "standard"
    ) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.full((num_parameters,), float(init)))
        self.dim = dim
        self.accuracy = accuracy

    def forward(self, x: Tensor) -> Tensor:
        # Under autocast, x is narrower than the slopes.
        slopes = self.weight.to(x.dtype) if torch.is_autocast_enabled("cpu") else self.weight
        return prelu(x, slopes, self.dim, accuracy=self.accuracy)

    def extra_repr(self) -> str:
        return f"num_parameters={len(self.weight)}, dim={self.dim}, accuracy={self.accuracy!r}"
