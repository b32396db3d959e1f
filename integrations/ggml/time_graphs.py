"""Times ggml with and without ogee: single operators, and transformer layers with a GeGLU feed-forward part.

Times are the best of interleaved rounds. An operator is timed between two CPU nodes, so ogee pays for its graph splits.
"""

import argparse
import math
import time
from collections.abc import Callable
from ctypes import c_char_p
from functools import cache, partial
from typing import Any

import numpy as np
from ggml_binding import Array, Graph, Tensor, call

Build = Callable[[Graph], Tensor]

UNARY = "elu exp expm1 gelu gelu_erf gelu_quick hardsigmoid hardswish relu sigmoid silu softplus tanh".split()  # noqa: SIM905
GATED = ["geglu_split", "geglu_erf_split", "reglu_split", "swiglu_split", "swiglu_oai"]
LAYERS, WIDTH, HEADS, HIDDEN = 2, 768, 12, 3072


@cache
def values(*shape: int, spread: float = 2.0, dtype: Any = np.float32, seed: int = 0) -> Array:
    return np.random.default_rng(seed).normal(0, spread, shape).astype(dtype)


def causal_mask(tokens: int, keys: int) -> Array:
    return np.triu(np.full((tokens, keys), -np.inf, np.float32), 1 + keys - tokens)


def single(name: str, shape: tuple[int, ...], dtype: Any, graph: Graph) -> Tensor:
    x = graph.tensor(values(*shape, dtype=dtype))
    if name == "soft_max_ext":
        node = graph.watch(name, x, graph.tensor(causal_mask(*shape[-2:])), 0.125, 0.0)
    elif name in GATED:
        node = graph.watch(name, x, graph.tensor(values(*shape, dtype=dtype, seed=1)), 1.702, 7.0)
    else:
        node = graph.watch(name, x)
    tiny = graph.op("neg", graph.tensor(values(1, dtype=dtype)))
    return graph.op("add", tiny, graph.op("view_1d", node, 1, 0))


def layers(gate: str, tokens: int, graph: Graph) -> Tensor:
    """Random f16 weights, and attention that is not flash attention."""
    op = graph.op

    def linear(x: Tensor, inputs: int, outputs: int) -> Tensor:
        weights = values(outputs, inputs, spread=inputs**-0.5, dtype=np.float16, seed=len(graph.contents))
        return op("mul_mat", graph.tensor(weights), x)

    def heads_of(x: Tensor, *order: int) -> Tensor:
        return op(
            "cont", op("permute", op("reshape_3d", linear(x, WIDTH, WIDTH), WIDTH // HEADS, HEADS, tokens), *order)
        )

    x = graph.tensor(values(tokens, WIDTH))
    mask = graph.tensor(causal_mask(tokens, tokens))
    for _ in range(LAYERS):
        normal = op("rms_norm", x, 1e-6)
        scores = op("mul_mat", heads_of(normal, 0, 2, 1, 3), heads_of(normal, 0, 2, 1, 3))
        shares = graph.watch("soft_max_ext", scores, mask, (WIDTH // HEADS) ** -0.5, 0.0)
        mixed = op("permute", op("mul_mat", heads_of(normal, 1, 2, 0, 3), shares), 0, 2, 1, 3)
        x = op("add", x, linear(op("cont_2d", mixed, WIDTH, tokens), WIDTH, WIDTH))
        normal = op("rms_norm", x, 1e-6)
        gated = graph.watch(gate, linear(normal, WIDTH, HIDDEN), linear(normal, WIDTH, HIDDEN))
        x = op("add", x, linear(gated, HIDDEN, WIDTH))
    return x


def best_times(graphs: list[Graph], rounds: int) -> list[float]:
    runs = [graph.runner() for graph in graphs]
    best = [math.inf] * len(runs)
    for _ in range(rounds):
        for index, run in enumerate(runs):
            start = time.perf_counter()
            run()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def pair(build: Build, threads: int, force: bool = False) -> list[Graph]:
    return [Graph(build, ogee=False, threads=threads), Graph(build, ogee=True, threads=threads, force=force)]


def print_operators(threads: int, rounds: int) -> None:
    sizes = {"4K": (2, 16, 128), "16K": (2, 32, 256), "64K": (4, 64, 256), "1M": (8, 128, 1024)}
    columns = [(dtype, size) for dtype in (np.float32, np.float16) for size in sizes]
    print(f"\nThe CPU back end's time over ogee's, on {threads} thread(s). In brackets: not claimed.\n")
    print("| operator | " + " | ".join(f"f{np.finfo(dtype).bits} {size}" for dtype, size in columns) + " |")
    print("|---" * (len(columns) + 1) + "|")
    for name in [*UNARY, *GATED, "soft_max_ext"]:
        cells = []
        for dtype, size in columns:
            if dtype != np.float32 and name in ("swiglu_oai", "soft_max_ext"):  # ggml has no such kernels
                cells.append("")
                continue
            build = partial(single, name, sizes[size], dtype)
            before, after = best_times(pair(build, threads, force=True), rounds * (1 if size == "1M" else 10))
            claimed = Graph(build, ogee=True, threads=threads).places() == {"ogee"}
            cells.append(f"{before / after:.1f}" if claimed else f"({before / after:.1f})")
        print(f"| {name} | " + " | ".join(cells) + " |", flush=True)


def print_layers(tokens: int, threads: list[int], rounds: int) -> None:
    print(f"\n{LAYERS} layers of width {WIDTH}, {HEADS} heads and {HIDDEN} hidden units, {tokens} tokens, in ms\n")
    print("| gate | threads | gate and softmax | with ogee | ratio | whole graph | with ogee | ratio | difference |")
    print("|---" * 9 + "|")
    for gate in ("geglu_split", "geglu_erf_split"):
        for count in threads:
            parts = [(gate, (tokens, HIDDEN)), ("soft_max_ext", (HEADS, tokens, tokens))]
            times = [best_times(pair(partial(single, *part, np.float32), count), 5 * rounds) for part in parts]
            before, after = LAYERS * np.sum(times, axis=0)
            stock, ours = graphs = pair(partial(layers, gate, tokens), count)
            whole_before, whole_after = best_times(graphs, rounds)
            print(
                f"| {gate} | {count} | {before * 1e3:.3f} | {after * 1e3:.3f} | {before / after:.1f}x | "
                f"{whole_before * 1e3:.2f} | {whole_after * 1e3:.2f} | {whole_before / whole_after:.3f}x | "
                f"{np.abs(stock.result() - ours.result()).max():.1e} |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--operators", action="store_true", help="time single operators, claimed or not")
    parser.add_argument("--tokens", type=int, default=128, choices=range(1, 2049), metavar="1..2048")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--rounds", type=int, default=30, choices=range(1, 1001), metavar="1..1000")
    arguments = parser.parse_args()
    print("ggml", call("version", returns=c_char_p).decode())
    if arguments.operators:
        for threads in arguments.threads:
            print_operators(threads, arguments.rounds)
    else:
        print_layers(arguments.tokens, arguments.threads, arguments.rounds)


if __name__ == "__main__":
    main()
