"""Times all-MiniLM-L6-v2, in f32 and dynamically quantised, in ONNX Runtime with and without ogee.

Times are the best of interleaved rounds. Those of the replaced operators come from ONNX Runtime's profiler, in sessions
of their own. The models (113 MB) download from Hugging Face.
"""

import argparse
import json
import math
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import ogee.onnxruntime
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

Feed = dict[str, NDArray[np.int64]]

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MODELS = {"f32": "onnx/model.onnx", "int8": "onnx/model_quantized.onnx"}
TEXT = Path(__file__).parents[2] / "docs/architecture.md"
RUNS_IN_A_ROUND = 3


def feed_of(tokens: int) -> Feed:
    tokenizer = Tokenizer.from_pretrained(REPOSITORY)
    tokenizer.truncation = None
    ids = np.array([tokenizer.compile().encode(TEXT.read_text(encoding="utf-8")).ids[:tokens]], dtype=np.int64)
    return {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}


def options_of(threads: int, profile: str | None) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Otherwise the threads of one session spin through the next one's turn.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if profile is not None:
        options.enable_profiling = True
        options.profile_file_prefix = profile
    return options


def best_times(sessions: list[onnxruntime.InferenceSession], feed: Feed, rounds: int) -> list[float]:
    best = [math.inf] * len(sessions)
    for _ in range(rounds):
        for index, session in enumerate(sessions):
            for _ in range(RUNS_IN_A_ROUND):
                start = time.perf_counter()
                session.run(None, feed)
                best[index] = min(best[index], time.perf_counter() - start)
    return best


def time_in(session: onnxruntime.InferenceSession, nodes: set[str]) -> float:
    """The sum of the best times of those nodes that ran. With ogee, an Add runs within its softmax."""
    times = defaultdict(list)
    for event in json.loads(Path(session.end_profiling()).read_text(encoding="utf-8")):
        times[event["name"]].append(event["dur"] * 1e-6)
    return float(sum(min(times[f"{node}_kernel_time"], default=0) for node in nodes))


def compare(path: str, feed: Feed, threads: int, rounds: int, accuracy: ogee.onnxruntime.Accuracy) -> str:
    with tempfile.TemporaryDirectory() as folder:
        stock = onnxruntime.InferenceSession(path, options_of(threads, f"{folder}/stock"))
        ours = ogee.onnxruntime.session(path, options_of(threads, f"{folder}/ogee"), accuracy=accuracy)
        best_times([stock, ours], feed, math.ceil(rounds / 4))
        nodes = {node.name for node in ours.taken}
        before, after = time_in(stock, nodes), time_in(ours, nodes)

    stock = onnxruntime.InferenceSession(path, options_of(threads, None))
    ours = ogee.onnxruntime.session(path, options_of(threads, None), accuracy=accuracy)
    whole_before, whole_after = best_times([stock, ours], feed, rounds)
    theirs, mine = (session.run(None, feed)[0][0].astype(np.float64) for session in (stock, ours))
    a, b = theirs.mean(axis=0), mine.mean(axis=0)
    return (
        f"{len(nodes)} | {before * 1e3:.3f} | {after * 1e3:.3f} | {before / after:.2f}x | {whole_before * 1e3:.2f} | "
        f"{whole_after * 1e3:.2f} | {whole_before / whole_after:.3f}x | {np.abs(mine - theirs).max():.1e} | "
        f"{1 - a @ b / np.linalg.norm(a) / np.linalg.norm(b):.0e}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokens", type=int, default=128, choices=range(2, 513), metavar="2..512")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--rounds", type=int, default=40, choices=range(1, 1001), metavar="1..1000")
    parser.add_argument("--accuracy", default="standard", choices=["standard", "fast", "strict"])
    arguments = parser.parse_args()

    feed = feed_of(arguments.tokens)
    print(f"ONNX Runtime {onnxruntime.__version__}, {feed['input_ids'].size} tokens, times in ms\n")
    print(
        "| model | threads | nodes taken | their time | with ogee | ratio | whole model | with ogee | ratio "
        "| largest difference | 1 - cosine of the embeddings |"
    )
    print("|---" * 11 + "|")
    for name, file in MODELS.items():
        path = hf_hub_download(REPOSITORY, file)
        for threads in arguments.threads:
            print(
                f"| {name} | {threads} | {compare(path, feed, threads, arguments.rounds, arguments.accuracy)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
