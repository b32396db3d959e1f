"""Times ogee's functions against NumPy's, SciPy's and PyTorch's on one thread, in interleaved rounds."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import ogee
import ogee.torch
import torch
from scipy import special
from torch.nn import functional as F

ROUNDS = 40
Call = Callable[[], object]


def compare(label: str, theirs: Call, ours: Call) -> None:
    """Prints each side's best round. A round takes about a millisecond."""
    timers = [timeit.Timer(theirs), timeit.Timer(ours)]
    counts = [max(1, int(1e-3 / min(timer.repeat(3, 1)))) for timer in timers]
    rounds = [[timer.timeit(count) / count for timer, count in zip(timers, counts, strict=True)] for _ in range(ROUNDS)]
    rival, own = np.min(rounds, axis=0) * 1e6
    print(f"| {label} | {rival:.2f} | {own:.2f} | {rival / own:.2f}x |")


def heading(rival: str) -> None:
    print(f"\n| call | {rival}, us | ogee, us | ratio |\n|---|---|---|---|")


def main() -> None:
    values = np.random.default_rng(0).normal(0, 2, (128, 512))
    heading(f"NumPy {np.__version__} or SciPy")
    small = values[0, :8].astype(np.float32)
    compare("tanh, 8 f32", partial(np.tanh, small), partial(ogee.tanh, small))
    out = np.empty_like(small)
    compare("tanh, 8 f32, out=", lambda: np.tanh(small, out=out), lambda: ogee.tanh(small, out=out))
    rivals = {"tanh": np.tanh, "exp": np.exp, "sigmoid": special.expit, "erf": special.erf}
    for dtype in (np.float32, np.float64):
        x = values.astype(dtype)
        for name, rival in {**rivals, "softmax": partial(special.softmax, axis=-1)}.items():
            compare(f"{name}, 65,536 {x.dtype}", partial(rival, x), partial(getattr(ogee, name), x))

    torch.set_num_threads(1)
    heading(f"PyTorch {torch.__version__}")
    one_token = torch.from_numpy(small)
    compare("gelu, 8 f32", partial(F.gelu, one_token), partial(ogee.torch.gelu, one_token))
    operators = {
        "gelu": F.gelu,
        "gelu_tanh": partial(F.gelu, approximate="tanh"),
        "silu": F.silu,
        "softmax": partial(F.softmax, dim=-1),
        "dropout": F.dropout,
    }
    for kind in (torch.float32, torch.bfloat16, torch.float64):
        tensor = torch.from_numpy(values).to(kind)
        for name, operator in operators.items():
            label = f"{name}, 65,536 {str(kind).removeprefix('torch.')}"
            compare(label, partial(operator, tensor), partial(getattr(ogee.torch, name), tensor))


if __name__ == "__main__":
    main()
