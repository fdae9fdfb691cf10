"""Writes a SigLIP checkpoint with random weights, for tests. It spares them PyTorch's slow start."""

import argparse
import json
import math
import string
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

POSITIONS = 16
PIECES = ["<pad>", "</s>", "<unk>", "▁", *string.ascii_lowercase]
TOKENIZER = {
    "version": "1.0",
    "added_tokens": [{"id": 1, "content": "</s>", "special": True, "normalized": False}],
    "normalizer": {"type": "Lowercase"},
    "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"},
    "post_processor": {
        "type": "TemplateProcessing",
        "single": [{"Sequence": {"id": "A", "type_id": 0}}, {"SpecialToken": {"id": "</s>", "type_id": 0}}],
        "special_tokens": {"</s>": {"id": "</s>", "ids": [1], "tokens": ["</s>"]}},
    },
    "decoder": None,
    "model": {"type": "Unigram", "unk_id": 2, "vocab": [[piece, -1] for piece in PIECES]},
}


def write_checkpoint(folder: Path, width: int, hidden: int, layers: int, patch: int) -> None:
    random, tensors = np.random.default_rng(0), {}

    def add(name: str, *shape: int, mean: float = 0, spread: float = 0.3) -> None:
        tensors[name] = random.uniform(mean - spread, mean + spread, shape).astype(np.float32)

    def linear(prefix: str, rows: int, *columns: int) -> None:
        add(f"{prefix}weight", rows, *columns, spread=2 / math.sqrt(math.prod(columns)))
        add(f"{prefix}bias", rows)

    def norm(name: str) -> None:
        add(f"{name}.weight", width, mean=1)
        add(f"{name}.bias", width)

    def mlp(name: str) -> None:
        linear(f"{name}.fc1.", hidden, width)
        linear(f"{name}.fc2.", width, hidden)

    for tower in ("vision_model", "text_model"):
        add(f"{tower}.embeddings.position_embedding.weight", POSITIONS, width)
        for layer in (f"{tower}.encoder.layers.{number}" for number in range(layers)):
            for part in ("q", "k", "v", "out"):
                linear(f"{layer}.self_attn.{part}_proj.", width, width)
            norm(f"{layer}.layer_norm1")
            norm(f"{layer}.layer_norm2")
            mlp(f"{layer}.mlp")
    add("text_model.embeddings.token_embedding.weight", len(PIECES), width)
    norm("text_model.final_layer_norm")
    linear("text_model.head.", width, width)
    linear("vision_model.embeddings.patch_embedding.", width, 3, patch, patch)
    norm("vision_model.post_layernorm")
    add("vision_model.head.probe", 1, 1, width, spread=2)
    linear("vision_model.head.attention.in_proj_", 3 * width, width)
    linear("vision_model.head.attention.out_proj.", width, width)
    norm("vision_model.head.layernorm")
    mlp("vision_model.head.mlp")

    shared = {"hidden_size": width, "intermediate_size": hidden, "num_hidden_layers": layers, "num_attention_heads": 4}
    files = {
        "config.json": {
            "model_type": "siglip",
            "vision_config": {**shared, "patch_size": patch, "image_size": 4 * patch + 2},
            "text_config": {**shared, "vocab_size": len(PIECES), "max_position_embeddings": POSITIONS},
        },
        "tokenizer.json": TOKENIZER,
        "tokenizer_config.json": {"eos_token": "</s>", "pad_token": "</s>", "unk_token": "<unk>"},
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, value in files.items():
        (folder / name).write_text(json.dumps(value))
    save_file(tensors, folder / "model.safetensors")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for size in ("width", "hidden", "layers", "patch"):
        parser.add_argument(size, type=int)
    write_checkpoint(**vars(parser.parse_args()))
