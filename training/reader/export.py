"""Writes the reader's three files, ready to ship."""

import json

import torch
from torch import Tensor, nn

from training.checkpoint import load_checkpoint
from training.onnx_graph import export_graph
from training.reader.glyph_counts import glyph_counts
from training.reader.networks import COLUMN_WIDTH, GLYPH_SIZE, STRIP_HEIGHT, GlyphNetwork, LineNetwork
from training.reader.shards import FOLDER, load_corpus, named_glyphs
from training.reader.spelling import spelling_levels


class Served(nn.Module):
    """Takes ink from 0 to 255."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, ink: Tensor) -> Tensor:
        answer: Tensor = self.network(ink / 255)
        return answer


def line_graph(network: LineNetwork) -> bytes:
    shapes = ({3: COLUMN_WIDTH * torch.export.Dim("columns", min=8)},)
    return export_graph(Served(network), (torch.zeros(1, 1, STRIP_HEIGHT, 64),), shapes, ["ink"], "frames")


def glyph_graph(network: GlyphNetwork) -> bytes:
    network.fold_shared_parts()
    shapes = ({0: torch.export.Dim("glyphs")},)
    return export_graph(Served(network), (torch.zeros(4, 1, GLYPH_SIZE, GLYPH_SIZE),), shapes, ["ink"], "logits")


def main() -> None:
    corpus, alphabet = load_corpus(), json.loads((FOLDER / "lines/000.json").read_text())["alphabet"]
    lines, glyphs = LineNetwork(len(alphabet)), GlyphNetwork(named_glyphs(corpus))
    lines.load_state_dict(load_checkpoint(FOLDER / "lines.pt", {})["model"])
    glyphs.load_state_dict(load_checkpoint(FOLDER / "glyphs.pt", {})["model"])
    out = FOLDER / "export"
    out.mkdir(exist_ok=True)
    (out / "reader.onnx").write_bytes(line_graph(lines))
    (out / "glyphs.onnx").write_bytes(glyph_graph(glyphs))
    table = {"spelling": spelling_levels(corpus, alphabet), "glyphs": glyph_counts(corpus)}
    (out / "glyphs.json").write_text(json.dumps(table, ensure_ascii=False, separators=(",", ":")))


if __name__ == "__main__":
    main()
