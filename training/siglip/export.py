"""Writes the SigLIP model's folder, without its towers: 8-bit graphs, and a manifest that pins the checkpoint."""

import argparse
import hashlib
import json
import tempfile
from pathlib import Path

import torch
from torch import Tensor, nn

from training.export import MODEL_FORMAT, UNCALIBRATED
from training.inputs import INPUT_VERSION, OUTCOMES, Inputs
from training.onnx_graph import export_graph, _ServedCritic
from training.siglip.features import read_metadata
from training.siglip.head import HEAD_FILE, Features, SiglipCritic, load_head, with_features


class _ServedHead(nn.Module):
    def __init__(self, critic: SiglipCritic) -> None:
        super().__init__()
        self.served = _ServedCritic(critic)

    def forward(self, inputs: Inputs, features: Features) -> Tensor:
        answer: Tensor = self.served(with_features(inputs, features))
        return answer


def head_graph(critic: SiglipCritic) -> bytes:
    widths, tower, looks = critic.architecture.widths, critic.branch.tower_width, critic.looks
    inputs = Inputs(
        torch.zeros(5, 3, 32, 32),
        torch.zeros(5, 3, 32, 32),
        torch.zeros(1, 5, widths.view),
        torch.zeros(1, 7, widths.line),
        torch.zeros(1, 7, 40, dtype=torch.int32),
        torch.zeros(1, 1, widths.action),
        torch.zeros(1, 1, widths.summary),
        torch.zeros(1, 3, 40, dtype=torch.int32),
    )
    sizes = (looks, 2 * tower), (looks, 2 * tower), (5, looks), (2, tower)
    features = Features(*(torch.zeros(1, *size) for size in sizes))
    views, lines = torch.export.Dim("views", max=64), torch.export.Dim("lines", max=64)
    shapes = (
        Inputs._make([{0: views}, {0: views}, {1: views}, {1: lines}, {1: lines}, None, None, None]),
        Features._make([None, None, {1: views}, None]),
    )
    return export_graph(_ServedHead(critic), (inputs, features), shapes, [*Inputs._fields, *Features._fields], "answer")


def export(run: Path, reader: Path, out: Path) -> None:
    files = {"reader.onnx": reader.read_bytes(), "critic.onnx": head_graph(load_head(run))}
    manifest = {
        "format": MODEL_FORMAT,
        "input": INPUT_VERSION,
        "outcomes": OUTCOMES,
        "files": {
            name: {"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()} for name, data in files.items()
        },
        "siglip": read_metadata(run / HEAD_FILE, "siglip"),
        "calibration": UNCALIBRATED,
    }
    files["manifest.json"] = (json.dumps(manifest, indent=2) + "\n").encode()
    out.mkdir(parents=True, exist_ok=True)
    # Everything is written aside first, so that a failed export leaves the folder's old model whole.
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        for name, data in files.items():
            Path(scratch, name).write_bytes(data)
        for name in files:
            Path(scratch, name).replace(out / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the --out folder of training.siglip.train")
    parser.add_argument(
        "--reader", type=Path, default=Path("public/models/reader.onnx"), help="the one that prepared the steps"
    )
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    export(args.run, args.reader, args.out)
    print(f"Wrote {args.out}")


if __name__ == "__main__":
    main()
