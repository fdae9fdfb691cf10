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
    parser.add_argument("--logits", action="store_true", help="uncalibrated, for a run that was not exported")
    args = parser.parse_args()
    torch.set_num_threads(1)
    answers = success_logits(load_weights(args.model), load_steps(args.steps))
    if not args.logits:
        calibration = json.loads((args.model / "manifest.json").read_text())["calibration"]
        answers = torch.sigmoid(calibration["scale"] * answers + calibration["bias"])
    print(json.dumps(answers.tolist()))


if __name__ == "__main__":
    main()
