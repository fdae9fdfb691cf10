"""Writes the SigLIP model's folder, without its towers: 8-bit graphs, and a manifest that pins the checkpoint."""

import argparse
from pathlib import Path

import torch
from torch import Tensor, nn

from training.folder import Parts, read_parts, write_folder
from training.inputs import Inputs
from training.onnx_graph import ServedCritic, export_graph, traced_inputs
from training.siglip.features import read_metadata
from training.siglip.head import HEAD_FILE, Features, SiglipCritic, load_head, with_features


class _ServedHead(nn.Module):
    def __init__(self, critic: SiglipCritic) -> None:
        super().__init__()
        self.served = ServedCritic(critic)

    def forward(self, inputs: Inputs, features: Features) -> Tensor:
        answer: Tensor = self.served(with_features(inputs, features))
        return answer


def head_graph(critic: SiglipCritic) -> bytes:
    tower, looks, views = critic.branch.tower_width, critic.looks, torch.export.Dim("views", max=64)
    inputs, input_shapes, names = traced_inputs(critic.architecture, views)
    sizes = (looks, 2 * tower), (looks, 2 * tower), (5, looks), (2, tower)
    features = Features(*(torch.zeros(1, *size) for size in sizes))
    shapes = input_shapes, Features._make([None, None, {1: views}, None])
    return export_graph(_ServedHead(critic), (inputs, features), shapes, [*names, *Features._fields], "answer")


def export(run: Path, model: Path, out: Path) -> None:
    """The folder has no judge, and borrows the shipped one."""
    head = load_head(run)
    roles = {role: files for role, files in read_parts(model).roles.items() if role != "judge"}
    parts = Parts(roles | {"pixels": {"graph": head_graph(head)}})
    write_folder(out, parts, head.architecture.input, siglip=read_metadata(run / HEAD_FILE, "siglip"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the --out folder of training.siglip.train")
    parser.add_argument("--model", type=Path, default=Path("public/models"), help="the one that prepared the steps")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    export(args.run, args.model, args.out)
    print(f"Wrote {args.out}")


if __name__ == "__main__":
    main()
