#!/usr/bin/env python3
"""Captures what sentence-transformers/all-MiniLM-L6-v2 feeds to GELU while it reads a few paragraphs.

The file holds raw little-endian f32 values, ordered by paragraph, layer, token and unit, for
`ogee bench --input` and `ogee accuracy --input`. The model (90 MB) downloads from Hugging Face.

Needs: pip install numpy safetensors huggingface_hub 'tokenizers>=1'
"""

# Type checks run without the model's packages.
# mypy: disable-error-code="import-not-found"

import argparse
import json
import math
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Tensor = NDArray[np.float32]

MODEL = "sentence-transformers/all-MiniLM-L6-v2"

PARAGRAPHS = (
    (
        "The ferry leaves the north pier at a quarter past six, weather permitting. In winter the crossing takes "
        "nearly two hours, and most passengers sleep through it with their coats over their knees. The island has "
        "one shop, a school with eleven pupils, and a lighthouse that nobody has lived in since 1987. Supplies come "
        "on Tuesdays, so by Monday evening there is rarely any milk."
    ),
    (
        "A processor fetches memory in lines of 64 bytes and keeps the recent ones in a small, quick cache. A loop "
        "that walks an array in order lets the hardware guess which line comes next, while one that chases pointers "
        "must wait for each load in turn. That is why two programs that do the same arithmetic can differ tenfold "
        "in speed, and why you should measure before you optimise."
    ),
    (
        "Soften two onions in butter over a low flame, without letting them brown. Add 300 g of red lentils, a "
        "spoonful of cumin and a litre of stock, then simmer for twenty minutes. Is it too thick? Thin it with "
        "water, season it, and squeeze in half a lemon just before serving. It keeps for three days and tastes "
        "better on the second."
    ),
    (
        "Hello, I ordered a desk lamp on 3 March (order #48213) and was charged $59.90 twice. The parcel arrived "
        "yesterday, but the shade is cracked and the cable is missing! I have phoned three times and nobody "
        "answers. Please refund both payments or send a replacement by Friday; otherwise I will ask my bank to "
        "reverse the charges."
    ),
)


def gelu(x: Tensor) -> Tensor:
    erfc = np.vectorize(math.erfc, otypes=[np.float32])
    return np.asarray(x * erfc(-x / math.sqrt(2)) / 2)


class Encoder:
    """The model's BERT encoder, for one unpadded text at a time."""

    def __init__(self) -> None:
        self.config = json.loads(Path(hf_hub_download(MODEL, "config.json")).read_text(encoding="utf-8"))
        self.weights: dict[str, Tensor] = load_file(hf_hub_download(MODEL, "model.safetensors"))
        tokenizer = Tokenizer.from_pretrained(MODEL)
        tokenizer.padding = None
        self.tokenizer = tokenizer.compile()

    def linear(self, name: str, x: Tensor) -> Tensor:
        return x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def normalise(self, name: str, x: Tensor) -> Tensor:
        spread = np.sqrt(x.var(axis=-1, keepdims=True) + self.config["layer_norm_eps"])
        standard: Tensor = (x - x.mean(axis=-1, keepdims=True)) / spread
        return standard * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]

    def embed(self, text: str) -> Tensor:
        tokens = self.tokenizer.encode(text).ids
        words = self.weights["embeddings.word_embeddings.weight"][tokens]
        positions = self.weights["embeddings.position_embeddings.weight"][: len(tokens)]
        first_segment = self.weights["embeddings.token_type_embeddings.weight"][0]
        return self.normalise("embeddings", words + positions + first_segment)

    def attend(self, name: str, x: Tensor) -> Tensor:
        query, key, value = (
            self.linear(f"{name}.{part}", x).reshape(len(x), self.config["num_attention_heads"], -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / math.sqrt(query.shape[-1])
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Tensor = shares / shares.sum(axis=-1, keepdims=True) @ value
        return mixed.swapaxes(0, 1).reshape(x.shape)

    def add_back(self, name: str, update: Tensor, x: Tensor) -> Tensor:
        return self.normalise(name, x + self.linear(f"{name}.dense", update))

    def gelu_inputs(self, text: str) -> list[Tensor]:
        """One (tokens, units) tensor for each layer."""
        captured = []
        x = self.embed(text)
        for index in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{index}"
            x = self.add_back(f"{layer}.attention.output", self.attend(f"{layer}.attention.self", x), x)
            captured.append(self.linear(f"{layer}.intermediate.dense", x))
            x = self.add_back(f"{layer}.output", gelu(captured[-1]), x)
        return captured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=Path, help="the file to create")
    output: Path = parser.parse_args().output
    if output.exists():
        parser.error(f"{output} already exists")
    if not output.parent.is_dir():
        parser.error(f"{output.parent} is not a folder")

    encoder = Encoder()
    values = np.concatenate([tensor.ravel() for text in PARAGRAPHS for tensor in encoder.gelu_inputs(text)])
    values.astype("<f4").tofile(output)
    print(
        f"{output}: {values.size:,} values from {values.min():.1f} to {values.max():.1f}, "
        f"mean {values.mean():.2f}, standard deviation {values.std():.2f}"
    )


if __name__ == "__main__":
    main()
