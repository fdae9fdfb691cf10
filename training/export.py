"""Writes a model folder: 8-bit graphs, the weights that training can go on from, and the manifest."""

import argparse
import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from training.inputs import INPUT_VERSION, OUTCOMES
from training.onnx_graph import critic_graph
from training.weights import WEIGHTS_FILE, load_weights

MODEL_FORMAT = 1
UNCALIBRATED = {"scale": 1, "bias": 0, "sureBelow": 0.1, "sureAbove": 0.9}


def export(run: Path, reader: Path, out: Path) -> None:
    graphs = {"reader.onnx": reader.read_bytes(), "critic.onnx": critic_graph(load_weights(run))}
    manifest = {
        "format": MODEL_FORMAT,
        "input": INPUT_VERSION,
        "outcomes": OUTCOMES,
        "files": {
            name: {"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()} for name, data in graphs.items()
        },
        "calibration": UNCALIBRATED,
    }
    out.mkdir(parents=True, exist_ok=True)
    # Everything is written aside first, so that a failed export leaves the folder's old model whole.
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        for name, data in graphs.items():
            Path(scratch, name).write_bytes(data)
        shutil.copyfile(run / WEIGHTS_FILE, Path(scratch, WEIGHTS_FILE))
        Path(scratch, "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
        for file in sorted(Path(scratch).iterdir()):
            file.replace(out / file.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the --out folder of training")
    parser.add_argument(
        "--reader", type=Path, default=Path("public/models/reader.onnx"), help="the one that prepared the steps"
    )
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    export(args.run, args.reader, args.out)
    print(f"Wrote {args.out}")


if __name__ == "__main__":
    main()
