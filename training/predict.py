"""Prints PyTorch's calibrated `success` for each prepared step, as a JSON list, to compare with the runtimes'."""

import argparse
import json
from pathlib import Path

import torch

from training.data import load_steps
from training.validation import success_logits
from training.weights import load_weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=Path, help="prepared steps")
    parser.add_argument("--model", type=Path, default=Path("public/models"))
    args = parser.parse_args()
    calibration = json.loads((args.model / "manifest.json").read_text())["calibration"]
    logits = success_logits(load_weights(args.model), load_steps(args.steps))
    print(json.dumps(torch.sigmoid(calibration["scale"] * logits + calibration["bias"]).tolist()))


if __name__ == "__main__":
    main()
