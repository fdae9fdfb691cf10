"""The sentence encoder that the student is cut from and taught by (Apache 2.0)."""

from collections.abc import Sequence
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from training.text.encoder import MOST_TOKENS, Encoder, pack

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
LAYERS = 12
PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "merge": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


class Teacher:
    def __init__(self, memory: Path) -> None:
        """`memory` is a file that keeps the embeddings between runs."""
        weights = load_file(hf_hub_download(REPOSITORY, "model.safetensors", revision=REVISION))
        self.tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json", revision=REVISION))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MOST_TOKENS)
        self.table = weights["embeddings.word_embeddings.weight"]
        positions = weights["embeddings.position_embeddings.weight"][:MOST_TOKENS]
        state = {"positions": positions + weights["embeddings.token_type_embeddings.weight"][0]}
        for kind in ("weight", "bias"):
            state[f"norm.{kind}"] = weights[f"embeddings.LayerNorm.{kind}"]
            for i in range(LAYERS):
                for ours, theirs in PARTS.items():
                    state[f"layers.{i}.{ours}.{kind}"] = weights[f"encoder.layer.{i}.{theirs}.{kind}"]
        self.encoder = Encoder(LAYERS, 1536)
        self.encoder.load_state_dict(state)
        self._memory = memory

    @torch.no_grad()
    def embed(self, texts: Sequence[str]) -> Tensor:
        known: dict[str, Tensor] = {}
        if self._memory.exists():
            known.update(zip(*torch.load(self._memory), strict=True))
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for start in range(0, len(new), 96):
            batch = new[start : start + 96]
            ids, positions, mask, pooling = pack([self.tokenizer.encode(text).ids for text in batch])
            known.update(zip(batch, pooling @ self.encoder(self.table[ids], positions, mask), strict=True))
        if new:
            torch.save((list(known), torch.stack(list(known.values()))), self._memory)
        return torch.stack([known[text] for text in texts])
