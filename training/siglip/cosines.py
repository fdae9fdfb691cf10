"""Prints, as JSON, the least cosine between a file's features and those of the checkpoint in PyTorch."""

import argparse
import json
from pathlib import Path

import torch
from torch import Tensor

from training.siglip.features import encode_looks, read_features
from training.siglip.towers import Packed, Towers, load_towers


def cosines_of(towers: Towers, step: dict[str, Tensor]) -> dict[str, Tensor]:
    seen = step["look_views"].any(0)
    exact = torch.stack(encode_looks(towers.vision_model, step))[:, seen]
    served = torch.stack([step["looks_before"], step["looks_after"]])[:, seen]
    changed = (served[0] != served[1]).any(-1)
    length, width = step["token_ids"].shape[1], step["texts"].shape[1]
    alone = torch.arange(length), torch.zeros(length, length), torch.eye(length)[-1:]
    said = step["texts"].any(1)
    texts = torch.cat([towers.text_model(Packed(ids, *alone)) for ids in step["token_ids"][said]])
    pairs = {
        "patches": (exact[..., :width], served[..., :width]),
        "embeddings": (exact[..., width:], served[..., width:]),
        "differences": ((exact[1] - exact[0])[changed], (served[1] - served[0])[changed]),
        "texts": (texts, step["texts"][said]),
    }
    return {name: torch.cosine_similarity(*pair, dim=-1).flatten() for name, pair in pairs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", type=Path, help="written with the towers' inputs")
    parser.add_argument("checkpoint", type=Path)
    args = parser.parse_args()
    torch.set_num_threads(1)
    towers = load_towers(args.checkpoint)
    steps = [cosines_of(towers, step) for step in read_features(args.features)]
    joined = {name: torch.cat([step[name] for step in steps]) for name in steps[0]}
    print(json.dumps({name: cosines.min().item() for name, cosines in joined.items() if len(cosines) > 0}))


if __name__ == "__main__":
    main()
