"""Averages the weights of runs that share a start. The result keeps what the start knew and the runs forgot."""

import argparse
from pathlib import Path

import torch

from training.model import Critic
from training.weights import load_weights, save_weights


def average(critics: list[Critic]) -> Critic:
    mean = Critic(critics[0].architecture)
    states = [critic.state_dict() for critic in critics]
    mean.load_state_dict({name: torch.stack([state[name].float() for state in states]).mean(0) for name in states[0]})
    return mean.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="model folders, or --out folders of training")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    save_weights(average([load_weights(folder) for folder in args.folders]), args.out)


if __name__ == "__main__":
    main()
