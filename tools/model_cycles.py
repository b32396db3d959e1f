"""Prints llvm-mca's modelled cycles per element for the inner loops of element-wise kernels.

Each kernel is compiled for one block at its usual parameters, with the flags of a configured build. The
model assumes that everything is in cache, and knows nothing of the loop's two-pass batching.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

FUNCTIONS = ["exp", "sigmoid", "tanh", "erf", "gelu", "gelu_tanh", "silu", "elu", "softplus"]
TIERS = {"standard": "OGEE_STANDARD", "fast": "fast_tier<functions::{0}>"}

PRELUDE = """
#include "kernels/backend/bind.hpp"
#include "kernels/functions/all.hpp"
using namespace ogee::OGEE_BACKEND;
#define OGEE_USUAL(name, rule, usual) static_cast<float>(usual),
#define OGEE_FUNCTION(name, ...) constexpr ogee::Parameters usual_##name{{OGEE_PARAMETERS(OGEE_USUAL, __VA_ARGS__)}};
#include "ogee/functions.def"
"""
PROBE = """
[[gnu::flatten]] void probe_{name}_{tier}(const float* x, float* y, const float* end) {{
  auto f = value_of<functions::{name}, {kernel}>(usual_{name});
  for (; x != end; x += Block::lanes, y += Block::lanes) {{
    asm volatile("/* begin {name} {tier} %c0 */" :: "i"(Block::lanes) : "memory");
    f(Block::load(x)).store(y);
    asm volatile("/* end */" ::: "memory");
  }}
}}
"""


class Model(NamedTuple):
    processor: str
    backend: str
    triple: str


MODELS = [
    Model("sapphirerapids", "avx512", "x86_64"),
    Model("sapphirerapids", "avx2", "x86_64"),
    Model("znver3", "avx2", "x86_64"),
    Model("neoverse-n1", "neon", "aarch64"),
    Model("neoverse-v2", "neon", "aarch64"),
]


def run(command: list[str], text: str) -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def compiler_for(backend: str, builds: list[Path]) -> list[str]:
    """The build's command for this back end, less its input and output."""
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            words: list[str] = shlex.split(entry["command"])
            if f"-DOGEE_BACKEND={backend}" in words:
                return words[: words.index("-o")]
    sys.exit(f"none of the builds compiles the {backend} back end")


def inner_loops(backend: str, builds: list[Path], names: list[str]) -> dict[tuple[str, str], tuple[int, str]]:
    """The lanes and instructions of each function and tier."""
    probes = (PROBE.format(name=name, tier=tier, kernel=TIERS[tier].format(name)) for name in names for tier in TIERS)
    assembly = run([*compiler_for(backend, builds), "-w", "-S", "-o-", "-xc++", "-"], PRELUDE + "".join(probes))
    regions = re.findall(r"/\* begin (\w+) (\w+) (\d+) \*/(.*?)/\* end \*/", assembly, re.DOTALL)
    return {(name, tier): (int(lanes), re.sub(r"(?m)^\s*[.#].*", "", body)) for name, tier, lanes, body in regions}


def cycles(model: Model, instructions: str) -> float:
    command = ["llvm-mca-19", f"-mtriple={model.triple}", f"-mcpu={model.processor}", "-json", "-all-views=0"]
    summary = json.loads(run([*command, "-summary-view"], instructions))["CodeRegions"][0]["SummaryView"]
    return float(summary["TotalCycles"] / summary["Iterations"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", default=FUNCTIONS)
    parser.add_argument("--build", type=Path, action="append", required=True, help="a configured tree; repeatable")
    options = parser.parse_args()
    backends = {model.backend for model in MODELS}
    loops = {backend: inner_loops(backend, options.build, options.functions) for backend in backends}

    print("Modelled cycles per element, standard / fast.\n")
    print("| function |", " | ".join(f"{model.processor}, {model.backend}" for model in MODELS), "|")
    print("|---" * (len(MODELS) + 1) + "|")
    for name in options.functions:
        cells = []
        for model in MODELS:
            tiers = (loops[model.backend][name, tier] for tier in TIERS)
            cells.append(" / ".join(f"{cycles(model, instructions) / lanes:.2f}" for lanes, instructions in tiers))
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
