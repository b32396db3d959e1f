"""The back end in stock llama.cpp, and in releases of ggml that it was not built for.

OGEE_LLAMA and OGEE_OLD_LLAMA name the folders in which two releases of llama.cpp are installed.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import gguf
import numpy as np
import pytest

LAYERS, WIDTH, HEADS, HIDDEN = 2, 64, 4, 1024
PROMPT = "pack my box with five dozen liquor jugs " * 6
BENCH = ("-p", "256", "-n", "0", "-r", "1")
VERSION = 'const char* ggml_version(void) { return "%s"; }'


def write_model(path: Path) -> None:
    """A tiny Gemma, whose feed-forward part is GeGLU. Its weights are random, and its tokens are bytes."""
    writer = gguf.GGUFWriter(path, "gemma")
    writer.add_context_length(512)
    writer.add_block_count(LAYERS)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(HIDDEN)
    writer.add_head_count(HEADS)
    writer.add_layer_norm_rms_eps(1e-6)
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    writer.add_tokenizer_model("llama")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.UNKNOWN, *[gguf.TokenType.CONTROL] * 2, *[gguf.TokenType.BYTE] * 256])

    layer = {f"attn_{part}": (WIDTH, WIDTH) for part in ("q", "k", "v", "output")} | {
        "attn_norm": (WIDTH,),
        "ffn_norm": (WIDTH,),
        "ffn_gate": (HIDDEN, WIDTH),
        "ffn_up": (HIDDEN, WIDTH),
        "ffn_down": (WIDTH, HIDDEN),
    }
    shapes = {"token_embd": (len(tokens), WIDTH), "output_norm": (WIDTH,)}
    shapes |= {f"blk.{index}.{name}": shape for index in range(LAYERS) for name, shape in layer.items()}
    random = np.random.default_rng(0)
    for name, shape in shapes.items():
        weights = np.ones(shape) if "norm" in name else random.normal(0, shape[-1] ** -0.5, shape)
        writer.add_tensor(f"{name}.weight", weights.astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def model(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("model") / "model.gguf"
    write_model(path)
    return path


def llama(program: str, model: Path, *options: str, **variables: str) -> subprocess.CompletedProcess[str]:
    """Its log holds the scheduler's choices."""
    command = [f"{os.environ['OGEE_LLAMA']}/bin/llama-{program}", "-v", "-t", "2", "-m", str(model), *options]
    environment = os.environ | {"GGML_SCHED_DEBUG": "2"} | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def operators_on_ogee(log: str) -> set[str]:
    return set(re.findall(r"node #\s*\d+ \(\s*(\w+)\):[^[]*\[\s*ogee", log))


def test_stock_llama_cpp_loads_the_back_end(model: Path) -> None:
    assert operators_on_ogee(llama("bench", model, *BENCH).stderr) == {"GEGLU", "SOFT_MAX"}


def test_stock_llama_cpp_gives_the_same_embedding(model: Path) -> None:
    options = [
        "-p",
        PROMPT,
        "--pooling",
        "mean",
        "--embd-normalize",
        "-1",
        "--embd-output-format",
        "array",
        "-fa",
        "off",
    ]
    # With its CPU back end linked in, llama.cpp looks for others only when an option needs them.
    stock, ours = (llama("embedding", model, *options, *more) for more in ([], ["-ot", "^$=CPU"]))
    assert (operators_on_ogee(stock.stderr), operators_on_ogee(ours.stderr)) == (set(), {"GEGLU", "SOFT_MAX"})
    assert ours.stdout != stock.stdout
    np.testing.assert_allclose(json.loads(ours.stdout), json.loads(stock.stdout), atol=2e-3)


def stand_in(source: str, folder: Path) -> str:
    """A library whose functions, if it is loaded first, take the place of ggml's."""
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-", "-o", folder / "first.so"], input=source, text=True, check=True
    )
    return str(folder / "first.so")


def test_llama_cpp_carries_on_after_a_refusal(model: Path, tmp_path: Path) -> None:
    log = llama("bench", model, *BENCH, LD_PRELOAD=stand_in(VERSION % "1.0.0", tmp_path)).stderr
    assert "ogee: not loaded: this program has ggml 1.0.0" in log
    assert not operators_on_ogee(log)


LOAD = """
import ctypes, os, sys
for path in sys.argv[1:]:
    ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
assert not ctypes.CDLL(os.environ["GGML_BACKEND_PATH"]).ggml_backend_init()
"""


@pytest.mark.parametrize(
    ("release", "source", "reason"),
    [
        ("OGEE_OLD_LLAMA", "int unused;", "ggml 0.9.11, and the back end was built for 0.11.1 to 0.13.1"),
        ("OGEE_OLD_LLAMA", VERSION % "0.12.0", "another layout of its back-end tables"),
        ("OGEE_LLAMA", 'const char* ggml_op_name(int op) { return "ADD"; }', "another numbering of its operators"),
    ],
    ids=["version", "tables", "operators"],
)
def test_another_ggml_is_refused(release: str, source: str, reason: str, tmp_path: Path) -> None:
    libraries = [stand_in(source, tmp_path), f"{os.environ[release]}/lib/libggml-base.so"]
    done = subprocess.run([sys.executable, "-c", LOAD, *libraries], capture_output=True, text=True, check=True)
    assert re.search(f"ogee: not loaded: .*{reason}.*OGEE_GGML_SOURCE_DIR", done.stderr)
