"""The critic's weights with its architecture, in a file from which training can go on."""

import json
from dataclasses import asdict
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from training.model import Architecture, Critic, architecture_of

WEIGHTS_FILE = "critic.safetensors"


def save_weights(critic: Critic, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    state = critic.state_dict()
    tensors = {name: (t.half() if t.is_floating_point() else t).cpu().contiguous() for name, t in state.items()}
    partial = folder / f"{WEIGHTS_FILE}.partial"
    save_file(tensors, partial, {"architecture": json.dumps(asdict(critic.architecture))})
    partial.replace(folder / WEIGHTS_FILE)


def read_weights(folder: Path) -> tuple[Architecture, dict[str, Tensor]]:
    with safe_open(folder / WEIGHTS_FILE, "pt") as file:
        settings = json.loads(file.metadata()["architecture"])
    return architecture_of(settings), load_file(folder / WEIGHTS_FILE)


def load_weights(folder: Path) -> Critic:
    architecture, state = read_weights(folder)
    critic = Critic(architecture)
    critic.load_state_dict(state)
    return critic.eval()
