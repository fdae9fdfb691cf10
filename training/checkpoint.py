"""Checkpoints that an interruption cannot leave half written, and that only their own run resumes."""

import hashlib
import sys
from pathlib import Path
from typing import Any

import torch

Settings = dict[str, str]


def digest_of(*files: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def save_checkpoint(state: dict[str, Any], path: Path, settings: Settings) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save({**state, "settings": settings}, partial)
    partial.replace(path)


def load_checkpoint(path: Path, settings: Settings) -> dict[str, Any]:
    state: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    if changed := [name for name, value in settings.items() if state["settings"].get(name) != value]:
        sys.exit(f"{path} is from a run that differs in {', '.join(changed)}. Move it away, or use another folder.")
    return state
