"""SigLIP's two towers, with the checkpoint's own names, over several pictures or texts packed into one sequence."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

CHECKPOINT_FILE = "model.safetensors"
NORM_EPSILON = 1e-6


@dataclass(frozen=True)
class TowerConfig:
    """One tower's part of `config.json`, which leaves out whatever has these values."""

    hidden_size: int = 768
    intermediate_size: int = 3072
    num_attention_heads: int = 12
    num_hidden_layers: int = 12
    image_size: int = 224
    patch_size: int = 16
    vocab_size: int = 32000
    max_position_embeddings: int = 64

    @property
    def grid(self) -> int:
        return self.image_size // self.patch_size


def read_configs(checkpoint: Path) -> tuple[TowerConfig, TowerConfig]:
    config = json.loads((checkpoint / "config.json").read_text())
    vision, text = (
        TowerConfig(**{key: value for key, value in config[part].items() if key in TowerConfig.__annotations__})
        for part in ("vision_config", "text_config")
    )
    return vision, text


class Packed(NamedTuple):
    """What `src/model/siglip/packing.ts` makes. The graphs' inputs have the same shapes."""

    tokens: Tensor  # Patches [tokens, 3 * patch * patch] from 0 to 255, or token ids [tokens]
    position_ids: Tensor  # [tokens]
    attention_bias: Tensor  # [tokens, tokens]: keeps each picture or text to itself
    pooling: Tensor  # [pictures or texts, tokens]: each row adds up to 1


def attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor, heads: int) -> Tensor:
    split = [tokens.unflatten(1, (heads, -1)).transpose(0, 1) for tokens in (query, key, value)]
    return functional.scaled_dot_product_attention(split[0], split[1], split[2], bias).transpose(0, 1).flatten(1)


class SelfAttention(nn.Module):
    def __init__(self, config: TowerConfig) -> None:
        super().__init__()
        self.heads, width = config.num_attention_heads, config.hidden_size
        self.q_proj, self.k_proj, self.v_proj, self.out_proj = (nn.Linear(width, width) for _ in range(4))

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        mixed = attend(self.q_proj(tokens), self.k_proj(tokens), self.v_proj(tokens), bias, self.heads)
        projected: Tensor = self.out_proj(mixed)
        return projected


class FeedForward(nn.Module):
    def __init__(self, config: TowerConfig) -> None:
        super().__init__()
        self.fc1 = nn.Linear(config.hidden_size, config.intermediate_size)
        self.fc2 = nn.Linear(config.intermediate_size, config.hidden_size)

    def forward(self, tokens: Tensor) -> Tensor:
        update: Tensor = self.fc2(functional.gelu(self.fc1(tokens), approximate="tanh"))
        return update


class Layer(nn.Module):
    def __init__(self, config: TowerConfig) -> None:
        super().__init__()
        self.layer_norm1, self.layer_norm2 = (nn.LayerNorm(config.hidden_size, NORM_EPSILON) for _ in range(2))
        self.self_attn, self.mlp = SelfAttention(config), FeedForward(config)

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        tokens = tokens + self.self_attn(self.layer_norm1(tokens), bias)
        updated: Tensor = tokens + self.mlp(self.layer_norm2(tokens))
        return updated


class Encoder(nn.Module):
    def __init__(self, config: TowerConfig) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(config) for _ in range(config.num_hidden_layers))

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        for layer in self.layers:
            tokens = layer(tokens, bias)
        return tokens


class AttentionPool(nn.Module):
    """Gives the embedding that SigLIP trained to match a text's."""

    def __init__(self, config: TowerConfig) -> None:
        super().__init__()
        self.probe = nn.Parameter(torch.randn(1, 1, config.hidden_size))
        self.attention = nn.MultiheadAttention(config.hidden_size, config.num_attention_heads)
        self.layernorm = nn.LayerNorm(config.hidden_size, NORM_EPSILON)
        self.mlp = FeedForward(config)

    def forward(self, tokens: Tensor, pooling: Tensor) -> Tensor:
        probes = self.probe[0].expand(len(pooling), -1)
        pooled, _ = self.attention(probes, tokens, tokens, attn_mask=pooling == 0, need_weights=False)
        embedding: Tensor = pooled + self.mlp(self.layernorm(pooled))
        return embedding


class VisionTower(nn.Module):
    def __init__(self, config: TowerConfig) -> None:
        super().__init__()
        width, self.patch = config.hidden_size, config.patch_size
        patches, positions = nn.Conv2d(3, width, self.patch, self.patch), nn.Embedding(config.grid**2, width)
        self.embeddings = nn.ModuleDict({"patch_embedding": patches, "position_embedding": positions})
        self.encoder, self.head = Encoder(config), AttentionPool(config)
        self.post_layernorm = nn.LayerNorm(width, NORM_EPSILON)

    def forward(self, packed: Packed) -> Tensor:
        """A row for each picture: the mean of its patch features, then its embedding."""
        patches = packed.tokens.reshape(-1, 3, self.patch, self.patch) / 127.5 - 1
        tokens = self.embeddings["patch_embedding"](patches).flatten(1)
        tokens = tokens + self.embeddings["position_embedding"](packed.position_ids)
        tokens = self.post_layernorm(self.encoder(tokens, packed.attention_bias))
        return torch.cat([packed.pooling @ tokens, self.head(tokens, packed.pooling)], 1)


class TextTower(nn.Module):
    def __init__(self, config: TowerConfig) -> None:
        super().__init__()
        width = config.hidden_size
        words, positions = nn.Embedding(config.vocab_size, width), nn.Embedding(config.max_position_embeddings, width)
        self.embeddings = nn.ModuleDict({"token_embedding": words, "position_embedding": positions})
        self.encoder, self.head = Encoder(config), nn.Linear(width, width)
        self.final_layer_norm = nn.LayerNorm(width, NORM_EPSILON)

    def forward(self, packed: Packed) -> Tensor:
        """Equation 6: a row for each text."""
        tokens = self.embeddings["token_embedding"](packed.tokens)
        tokens = tokens + self.embeddings["position_embedding"](packed.position_ids)
        tokens = self.final_layer_norm(self.encoder(tokens, packed.attention_bias))
        embedding: Tensor = self.head(packed.pooling @ tokens)
        return embedding


class Towers(nn.Module):
    def __init__(self, vision: TowerConfig, text: TowerConfig) -> None:
        super().__init__()
        self.vision_model, self.text_model = VisionTower(vision), TextTower(text)


def load_towers(checkpoint: Path) -> Towers:
    """`checkpoint` is a folder with a SigLIP repository's files."""
    with torch.device("meta"):
        towers = Towers(*read_configs(checkpoint))
    weights = load_file(checkpoint / CHECKPOINT_FILE)
    towers.load_state_dict({name: t for name, t in weights.items() if not name.startswith("logit_")}, assign=True)
    return towers.eval().requires_grad_(False)
