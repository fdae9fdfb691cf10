"""Reads the parts of a model folder, and writes a whole one."""

import hashlib
import json
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from training.inputs import OUTCOMES, SCHEMA

MANIFEST_FILE = "manifest.json"
UNCALIBRATED = {"scale": 1, "bias": 0, "sureBelow": 0.1, "sureAbove": 0.9}
FILE_NAMES = {
    "reader": {"graph": "reader.onnx"},
    "glyphs": {"graph": "glyphs.onnx", "table": "glyphs.json"},
    "pixels": {"graph": "critic.onnx"},
    "text": {"graph": "text.onnx", "tokenizer": "tokenizer.json", "tokens": "tokens.bin"},
    "judge": {"graph": "judge.onnx"},
    "icons": {"graph": "icons.onnx", "head": "icons-head.onnx"},
}


@dataclass
class Parts:
    # The bytes of each file of each role.
    roles: dict[str, dict[str, bytes]] = field(default_factory=dict)
    calibration: dict[str, Any] = field(default_factory=UNCALIBRATED.copy)
    live_calibration: dict[str, Any] | None = None
    schema: str | None = None
    appearance: str | None = None


def fingerprint(data: bytes) -> dict[str, Any]:
    return {"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()}


def read_role(folder: Path, names: dict[str, str]) -> dict[str, bytes]:
    return {part: (folder / name).read_bytes() for part, name in names.items()}


def read_parts(folder: Path) -> Parts:
    manifest = json.loads((folder / MANIFEST_FILE).read_text(encoding="utf-8-sig"))
    named = manifest.get("roles") or {role: FILE_NAMES[role] for role in ("reader", "pixels")}
    roles = {role: read_role(folder, names) for role, names in named.items()}
    return Parts(roles, manifest["calibration"], *map(manifest.get, ("liveCalibration", "schema", "appearance")))


def write_folder(
    out: Path,
    parts: Parts,
    input_version: int,
    *,
    others: dict[str, bytes] | None = None,
) -> None:
    """Weights of input 1 get a folder of format 1, which every version opens."""
    is_first = input_version == 1
    if not is_first and "text" not in parts.roles:
        sys.exit("These weights need the text encoder that prepared their steps. Name it with --model or --text.")
    roles = {role: names for role, names in FILE_NAMES.items() if role in parts.roles}
    if is_first:
        roles = {role: roles[role] for role in ("reader", "pixels")}
    files = {name: parts.roles[role][part] for role, names in roles.items() for part, name in names.items()}
    manifest = {
        "format": 1 if is_first else 2,
        "input": input_version,
        "schema": None if is_first else SCHEMA["hash"],
        "appearance": parts.appearance if "icons" in roles else None,
        "outcomes": OUTCOMES,
        "roles": None if is_first else roles,
        "files": {name: fingerprint(data) for name, data in files.items()},
        "calibration": parts.calibration,
        "liveCalibration": parts.live_calibration if "judge" in roles else None,
    }
    text = json.dumps({key: value for key, value in manifest.items() if value is not None}, indent=2) + "\n"
    files |= {**(others or {}), MANIFEST_FILE: text.encode()}
    out.mkdir(parents=True, exist_ok=True)
    # Everything is written aside first, so that a failed export leaves the folder's old model whole.
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        for name, data in files.items():
            Path(scratch, name).write_bytes(data)
        for name in files:
            Path(scratch, name).replace(out / name)
