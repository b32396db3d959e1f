"""Runs two real models in PyTorch with and without ogee.torch.patch, in interleaved rounds.

The models (440 MB) download from Hugging Face.
"""

import argparse
import time
from statistics import median
from typing import Any

import ogee.torch
import torch
import transformers
from torch import Tensor, nn

TEXT = (
    "The night train to the coast has four sleeping cars and a small kitchen. It leaves at ten, crosses the pass "
    "before dawn, and waits twenty minutes at the border while the engine is changed. Regular passengers bring their "
    "own pillows and know which berths lie over the wheels. Last spring the company proposed to replace it with a "
    "bus, and received 3,400 letters, none of them in favour. A compiler, by contrast, seldom hears from its users "
    "unless it is wrong: it reads a program, checks the types, and rewrites the loops until the processor can run "
    "them sixteen numbers at a time. Is that magic? No, it is bookkeeping, done patiently and without a single slip."
)
MINILM, GPT2 = "sentence-transformers/all-MiniLM-L6-v2", "distilbert/distilgpt2"
# The model, its loader, and the batches as (texts, tokens).
CASES = [
    (MINILM, transformers.AutoModel, [(1, 128), (8, 128)]),
    (GPT2, transformers.AutoModelForCausalLM, [(1, 1), (1, 128)]),
]
PATCHES: dict[str, dict[str, Any]] = {"default": {}, "inplace": {"inplace": True}, "fast": {"accuracy": "fast"}}


class Stopwatch(nn.Module):
    """Stands in a model for one of its activations, and times each call of whichever version is chosen."""

    def __init__(self) -> None:
        super().__init__()
        self.versions: dict[str, nn.Module] = {}
        self.chosen = "stock"
        self.seconds = 0.0

    def forward(self, x: Tensor) -> Tensor:
        activation = self.versions[self.chosen]
        start = time.perf_counter()
        y = activation(x)
        self.seconds = time.perf_counter() - start
        return y


def fit_stopwatches(model: nn.Module) -> list[Stopwatch]:
    """All versions run in one model, so that they share its weights and their place in memory."""
    stopwatches: dict[str, Stopwatch] = {}
    for version, options in PATCHES.items():
        for name, (old, new) in ogee.torch.patch(model, **options).swapped.items():
            stopwatches.setdefault(name, Stopwatch()).versions |= {"stock": old, version: new}
            model.set_submodule(name, old)
    for name, stopwatch in stopwatches.items():
        model.set_submodule(name, stopwatch)
    return list(stopwatches.values())


def measure(model: Any, stopwatches: list[Stopwatch], tokens: Tensor, seconds: float) -> list[str]:
    """A row's cells for each patch, from the medians of the rounds that fit in the time."""
    versions = ["stock", *PATCHES]
    outputs, operators, wholes = {}, {v: list[float]() for v in versions}, {v: list[float]() for v in versions}
    deadline = time.perf_counter() + seconds
    while time.perf_counter() < deadline or len(wholes["stock"]) < len(versions):
        versions.append(versions.pop(0))  # each takes its turn to go first
        for version in versions:
            for stopwatch in stopwatches:
                stopwatch.chosen = version
            start = time.perf_counter()
            outputs[version] = model(tokens)[0]
            wholes[version].append(time.perf_counter() - start)
            operators[version].append(sum(stopwatch.seconds for stopwatch in stopwatches))

    def cell(times: dict[str, list[float]], patch: str) -> str:
        before, after = median(times["stock"]), median(times[patch])
        return f"{before * 1e3:.3g} -> {after * 1e3:.3g} ({before / after:.2f}x)"

    return [
        f"{patch} | {(outputs[patch] - outputs['stock']).abs().max():.1e} of {outputs['stock'].abs().max():.3g} | "
        f"{cell(operators, patch)} | {cell(wholes, patch)}"
        for patch in PATCHES
    ]


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="for each model, batch and number of threads")
    seconds = parser.parse_args().seconds
    transformers.logging.disable_progress_bar()
    print(f"\nPyTorch {torch.__version__}, transformers {transformers.__version__}, f32, {ogee.active_isa()}\n")
    print("| model | tokens | threads | patch | largest difference | replaced operators, ms | whole model, ms |")
    print("|---|---|---|---|---|---|---|")
    for name, loader, batches in CASES:
        model = loader.from_pretrained(name).eval()
        text = transformers.AutoTokenizer.from_pretrained(name)(TEXT, return_tensors="pt").input_ids
        stopwatches = fit_stopwatches(model)
        for texts, length in batches:
            tokens = torch.cat([text.roll(-7 * shift)[:, :length] for shift in range(texts)])
            for threads in (1, 2):
                torch.set_num_threads(threads)
                for cells in measure(model, stopwatches, tokens, seconds):
                    print(f"| {name.split('/')[1]} | {texts} x {tokens.shape[1]} | {threads} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
