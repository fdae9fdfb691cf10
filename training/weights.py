"""The critic's weights with its architecture, in a file from which training can go on."""

import json
from dataclasses import asdict
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save_file

from training.model import Critic, architecture_of

WEIGHTS_FILE = "critic.safetensors"


def save_weights(critic: Critic, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    state = critic.state_dict()
    tensors = {name: (t.half() if t.is_floating_point() else t).cpu().contiguous() for name, t in state.items()}
    partial = folder / f"{WEIGHTS_FILE}.partial"
    save_file(tensors, partial, {"architecture": json.dumps(asdict(critic.architecture))})
    partial.replace(folder / WEIGHTS_FILE)


def load_weights(folder: Path) -> Critic:
    with safe_open(folder / WEIGHTS_FILE, "pt") as file:
        settings = json.loads(file.metadata()["architecture"])
    critic = Critic(architecture_of(settings))
    critic.load_state_dict(load_file(folder / WEIGHTS_FILE))
    return critic.eval()
