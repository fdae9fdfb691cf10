"""Prints, as JSON, the least cosine between the quantized towers' features and those of the checkpoint in PyTorch."""

import argparse
import json
from pathlib import Path

import torch

from training.siglip.pairs import encode_crops, read_pairs
from training.siglip.towers import Packed, load_towers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("checkpoint", type=Path)
    args = parser.parse_args()
    torch.set_num_threads(1)
    towers, pairs = load_towers(args.checkpoint), read_pairs(args.pairs)
    exact, served = encode_crops(towers.vision_model, pairs.patches, pairs.positions), pairs.pictures
    length, width = pairs.tokens.shape[1], pairs.texts.shape[1]
    alone = torch.arange(length), torch.zeros(length, length), torch.eye(length)[-1:]
    compared = {
        "patches": (exact[:, :width], served[:, :width]),
        "embeddings": (exact[:, width:], served[:, width:]),
        "differences": (exact.diff(dim=0), served.diff(dim=0)),
        "texts": (torch.cat([towers.text_model(Packed(ids, *alone)) for ids in pairs.tokens]), pairs.texts),
    }
    print(json.dumps({name: torch.cosine_similarity(*both).min().item() for name, both in compared.items()}))


if __name__ == "__main__":
    main()
