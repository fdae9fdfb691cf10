"""Puts a run's icon network into a model folder, and its SigLIP head into a folder that extends the shipped one."""

import argparse
import json
from pathlib import Path

from training.folder import FILE_NAMES, MANIFEST_FILE, fingerprint, read_parts, read_role, write_folder


def write_extension(run: Path, out: Path) -> None:
    index = json.loads((run / "pictures/index.json").read_text())
    name = "pictures-head.onnx"
    head = (run / name).read_bytes()
    manifest = {
        "format": 2,
        "extends": "shipped",
        "appearance": index["appearance"],
        "roles": {"pictures": {"head": name}},
        "files": {name: fingerprint(head)},
        "siglip": index["siglip"],
    }
    out.mkdir(parents=True, exist_ok=True)
    (out / name).write_bytes(head)
    (out / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--icons", type=Path, help="the model folder that gets the role icons")
    parser.add_argument("--pictures", type=Path, help="the SigLIP folder to write")
    args = parser.parse_args()
    if args.icons:
        parts = read_parts(args.icons)
        parts.roles["icons"] = read_role(args.run, FILE_NAMES["icons"])
        parts.appearance = json.loads((args.run / "icons/index.json").read_text())["appearance"]
        write_folder(args.icons, parts, json.loads((args.icons / MANIFEST_FILE).read_text())["input"])
    if args.pictures:
        write_extension(args.run, args.pictures)


if __name__ == "__main__":
    main()
